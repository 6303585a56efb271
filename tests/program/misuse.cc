/* Breaks one precondition of std::string in each child process, and prints which of them were stopped by
 * abort(). */
#include <csignal>
#include <cstdio>
#include <string>
#include <sys/wait.h>
#include <unistd.h>

static const char *volatile null;

template <class Use> static void attempt(const char *name, Use use)
{
    std::fflush(stdout);
    if (fork() == 0) {
        std::signal(SIGABRT, [](int) { _exit(SIGABRT); });
        std::string text = "abc", empty;
        use(text, empty);
        _exit(0);
    }
    int status = 0;
    wait(&status);
    std::printf("%s: %s\n", name,
                WIFEXITED(status) && WEXITSTATUS(status) == SIGABRT ? "stopped" : "not stopped");
}

#define ATTEMPT(...)                                                  \
    attempt(#__VA_ARGS__, [](std::string &text, std::string &empty) { \
        const std::string &fixed = text, &fixed_empty = empty;        \
        (void)fixed, (void)fixed_empty, (void)(__VA_ARGS__);          \
    })

int main()
{
    ATTEMPT(text[3]);
    ATTEMPT(text[4]);
    ATTEMPT(fixed[3]);
    ATTEMPT(fixed[4]);
    ATTEMPT(empty.front());
    ATTEMPT(empty.back());
    ATTEMPT(fixed_empty.front());
    ATTEMPT(fixed_empty.back());
    ATTEMPT(empty.pop_back());
#ifdef _GLIBCXX_DEBUG_PEDANTIC
    ATTEMPT(text.append(null));
    ATTEMPT(text.assign(null, 1));
    ATTEMPT(text.find(null));
    ATTEMPT(text.compare(0, 1, null, 1));
    ATTEMPT(text.copy(nullptr, 1));
    ATTEMPT(text.erase(text.end()));
    ATTEMPT(text.erase(text.begin() + 2, text.begin() + 1));
    ATTEMPT(text.replace(text.begin(), text.end() + 1, "x"));
    ATTEMPT(text.replace(text.begin(), text.end(), fixed.end(), fixed.begin()));
#endif
}
