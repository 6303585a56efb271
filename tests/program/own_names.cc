/* A program that has its own use for names of POSIX and of the C library, whose headers it does not include.
 */
#include <string>

#ifdef INCLUDES_THEM
/* The headers are still there for a program that wants them. */
#include <libintl.h>
#include <random>
#include <string.h>
#include <unistd.h>

int main()
{
    const std::string text = gettext("text");
    std::random_device device(std::string("default"));
    return !index(text.c_str(), 't') || sleep(0) || y1(1.0) > 0;
}
#else
enum { MAP_TYPE, PROT_READ, O_RDONLY, R_OK, PATH_MAX, M_PI, SYS_read, PRIu64, DBL_MAX, assert };
std::string read, link, pipe, sleep, index, gettext, textdomain, y1, log, gamma, mmap, sem_init, gettimeofday;

#ifdef assert
#error "the switch included <assert.h>"
#endif

int main()
{
}
#endif
