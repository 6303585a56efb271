// A program with one string cost of each kind, and costly work that is not on strings. test_profile.py finds
// each line by the name in its comment. The first argument scales the work, which takes a few milliseconds
// at 1.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace
{

constexpr int times = 4000;
std::size_t sum = 0;

// Makes the compiler assume that the value is read and changed.
template <typename Value> void use(Value &&value)
{
    asm volatile("" : : "r"(&value) : "memory");
}

struct record {
    std::string name, address;
};

[[gnu::noinline]] void copy_for_callers(const std::string &text)
{
    std::string copy = text; // copy
    use(copy);
}

[[gnu::noinline]] void make_strings(const std::string &text, const record &person)
{
    for (int i = 0; i < times; i++) {
        use(std::string(text.data(), 20)); // create
        use(text.substr(3, 100));          // slice
        use(text + "/" + person.name);     // concat
        use(record(person));               // generated
        copy_for_callers(text);            // frequent caller
        if (i % 4 == 0)
            copy_for_callers(person.address); // rare caller
    }
}

[[gnu::noinline]] void change_strings(const std::string &text)
{
    std::string built;
    for (int i = 0; i < times / 10; i++) {
        built.clear();
        for (const char letter : text)
            built += letter; // append
        use(built);
    }
    for (int i = 0; i < times; i++) {
        built.insert(0, "edit").erase(8, 4); // edit
        use(built);
    }
}

[[gnu::noinline]] void read_strings(const std::string &text, const char *word)
{
    const std::string short_text = "short";
    std::ostringstream output;
    for (int i = 0; i < times; i++) {
        use(word);
        sum += text.find(word);                          // search
        use(std::string(word));                          // from pointer
        output << short_text;                            // write
        use(text.at(static_cast<std::size_t>(i % 200))); // access
        for (int j = 0; j < 8; j++) {
            use(word);
            sum += text == word; // compare
        }
    }
    for (int i = 0; i < times / 8; i++) {
        std::ostringstream stream; // stream
        stream << i;
        use(stream);
    }
}

[[gnu::noinline]] void look_up(const std::vector<std::string> &keys)
{
    struct local {
        std::size_t count;
    };
    std::map<std::string, local> tree;
    std::unordered_map<std::string, std::size_t> table;
    for (int i = 0; i < times; i++) {
        const std::string &key = keys[static_cast<std::size_t>(i) % keys.size()];
        tree[key].count++; // tree
        table[key]++;      // hash
        if (i % 8 == 0)
            sum += std::find(keys.begin(), keys.end(), key) != keys.end(); // linear
    }
}

[[gnu::noinline]] void work_on_numbers()
{
    std::map<int, std::string> by_number;
    std::vector<int> numbers;
    std::deque<std::string> queue(times);
    for (int i = 0; i < times; i++) {
        sum += by_number.count(i);               // not strings
        use(std::vector<char>(300, 'x'));        // not strings
        use(queue[static_cast<std::size_t>(i)]); // not strings
        numbers.push_back(i * 7919 % 1009);      // not strings
    }
    std::sort(numbers.begin(), numbers.end()); // not strings
    use(numbers);
}

std::string numbered(int number, std::size_t length)
{
    std::string text(length, '\0');
    std::snprintf(&text[1], length - 1, "%d", number);
    text.back() = '.';
    return text;
}

// The heap has its peak at the end of this function.
[[gnu::noinline]] void hold_strings()
{
    std::vector<std::string> held;
    held.reserve(4 * times);
    for (int i = 0; i < times; i++) {
        const std::string repeated = numbered(i % 40, 200), distinct = numbered(i, 120),
                          brief = numbered(i, 20);
        held.push_back(repeated);                                         // duplicates
        held.push_back(distinct);                                         // distinct
        held.push_back(brief);                                            // short
        held.emplace_back(150, 'x').resize(static_cast<std::size_t>(30)); // shortened
        held.back().replace(0, 20, brief);
    }
    use(held);
}

} // namespace

int main(int argc, char **argv)
{
    const std::string text(200, 'a');
    const record person{std::string(40, 'n'), std::string(200, 'b')};
    std::vector<std::string> keys;
    for (int i = 0; i < 200; i++)
        keys.push_back("key " + std::to_string(1000 + i));
    for (int left = argc > 1 ? std::atoi(argv[1]) : 1; left > 0; left--) {
        make_strings(text, person);
        change_strings(text);
        read_strings(text, "ba");
        look_up(keys);
        work_on_numbers();
    }
    hold_strings();
    std::printf("%zu\n", sum);
}
