/* planted_program KEYS LOOKUPS: fills a hash table with keys of 20 bytes, and looks up random ones. With few
 * keys the program only computes, and with many it waits for memory. PLANTED_PERCENT adds that many percent
 * more lookups. */
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unordered_map>

#include "planted_percent.h"

static std::string make_key(unsigned long number)
{
    std::string key(20, 'k');
    for (size_t i = 0; number > 0; i++, number /= 16)
        key[i] = static_cast<char>('a' + number % 16);
    return key;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return EXIT_FAILURE;
    const unsigned long keys = strtoul(argv[1], nullptr, 10);
    const unsigned long lookups = strtoul(argv[2], nullptr, 10) * (100 + PLANTED_PERCENT) / 100;
    std::unordered_map<std::string, int> table;
    for (unsigned long number = 0; number < keys; number++)
        table[make_key(number)] = 1;
    unsigned long found = 0;
    for (unsigned long i = 0, random = 1; i < lookups; i++) {
        random = random * 6364136223846793005UL + 1442695040888963407UL;
        found += table.count(make_key((random >> 33) % keys));
    }
    puts(found == lookups ? "all found" : "some missing");
    return EXIT_SUCCESS;
}
