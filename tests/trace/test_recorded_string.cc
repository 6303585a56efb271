/* Tests recorded_string, the C++ class that behaves as std::string does and writes each operation to a
 * trace. */
#include <strlab/record.h>

#include <algorithm>
#include <bitset>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <map>
#include <regex>
#include <sstream>
#include <thread>
#include <unordered_set>
#include <vector>

#include <sys/mman.h>

#include "recording.h"
#include "support/suite.h"
#include "transcript.h"

using strlab::recorded_string;

namespace
{

template <typename S> struct keyed {
    S name;
    auto operator<=>(const keyed &) const = default;
};

/* These uses are only compiled, not run. */
template <typename S>
constexpr bool has_idioms = requires(S s, const S fixed, std::regex pattern, std::smatch match)
{
    std::regex(s, std::regex::icase);
    std::regex_search(s, pattern);
    std::regex_match(fixed, match, pattern);
    s = std::regex_replace(s, pattern, fixed);
    std::sregex_iterator(fixed.begin(), fixed.end(), pattern);
    std::ifstream(s);
    std::filesystem::exists(s);
    std::runtime_error(s + "!");
    s.get_allocator();
};
static_assert(has_idioms<std::string> && has_idioms<recorded_string>);

std::string take(char *text)
{
    std::string copy = text;
    g_free(text);
    return copy;
}

std::string steps_of(bool (*program)())
{
    const std::string trace = take(sl_recording_of(program, true));
    return trace.substr(trace.find('\n') + 1);
}

/* Each of these leaves its result in `s`, which starts as "hello world". */
template <typename S>
const std::vector<void (*)(S &)> uses = {
    [](S &s) { s.append(s).append("abc", 2).append(2, '!').append(s, 1, 3) += std::string_view("sv"); },
    [](S &s) { s.insert(0, "<").insert(3, 2, '-').insert(1, s).insert(2, S("abc"), 1, 1); },
    [](S &s) { s.replace(6, 99, "you").replace(0, 1, s).replace(s.begin(), s.begin() + 2, 3, 'x'); },
    [](S &s) { *s.insert(s.begin() + 1, '+') = '*', s.insert(s.end(), 2, '.'), s.erase(s.begin()); },
    [](S &s) { s.erase(std::remove(s.begin(), s.end(), 'l'), s.end()), s.erase(1, 1).pop_back(); },
    [](S &s) { s.resize(3), s.reserve(50), s.resize(6, '?'), s.push_back('!'), s.shrink_to_fit(); },
    [](S &s) { s = 'c', s = s + s + 'd' + "e" + std::string("f"), s = "(" + ('[' + s); },
    [](S &s) { s = (s + "1") + (s + "2"), s = s + s.substr(2, 3), s = std::string("<") + s; },
    [](S &s) { s.assign("other text", 7).assign(s, 1, 5), s = S(s.rbegin(), s.rend()) + S(2, 'z') + S{'a'}; },
    [](S &s) { s[0] = 'J', s.at(1) = 'E', s.back() = 'D', s.data()[4] = '0', s = S(s); },
    [](S &s) {
        char &first = s.front();
        const S before = s.substr(0, 2);
        first = 'y';
        s = s + before;
    },
    [](S &s) {
        S other = std::move(s);
        s.clear(); // NOLINT(bugprone-use-after-move)
        s += "again";
        s.swap(other);
        std::swap(s, other);
        s += other;
    },
    [](S &s) {
        std::istringstream in("one two;three\nlast");
        S word, field, line;
        in >> word;
        std::getline(in, field, ';');
        while (getline(in, line))
            s += line;
        in >> word;
        std::ostringstream out;
        out << word << field << line << s;
        s = out.str();
    },
    [](S &s) {
        for (const size_t found : {s.find('o'), s.rfind("o"), s.find(S("wor"), 2), s.find_first_of("wr"),
                                   s.find_last_of('l'), s.find_first_not_of("he"), s.find_last_not_of("dl")})
            s += std::to_string(found);
        for (const bool holds :
             {s == "x", "x" != s, s<S("i"), std::string("i")> s, s <= std::string_view("a"), s >= S(s),
              s.compare("i") < 0, s.compare(0, 2, "he") == 0, s.starts_with("hel"), s.starts_with('e'),
              s.ends_with("x"), std::stoi(S("12")) == 12})
            s += holds ? 'y' : 'n';
    },
    [](S &s) {
        std::vector<S> words = {"pear", "fig", "a rather longer name", "fig"};
        std::sort(words.begin(), words.end());
        const std::map<S, int> sorted = {{words[3], 1}, {words[0], 2}};
        s = sorted.begin()->first + std::to_string(std::unordered_set<S>(words.begin(), words.end()).size());
    },
    [](S &s) {
        const unsigned char byte = 'x';
        S other;
        other = byte;
        s += {"xyz", 2};
        std::stringstream stream;
        stream << std::quoted(s) << std::bitset<4>(S("0101")) << std::erase(s, 'l');
        const std::filesystem::path path(s);
        s = (path / other).string() + s + stream.str() + (keyed<S>{"a"} < keyed<S>{"b"} ? "<" : ">");
    },
    [](S &s) {
        const std::string &base = s;
        [](std::string &unseen) { unseen += "!"; }(s);
        s += base;
    },
    [](S &s) {
        s.resize(1000, '.');
        char *const bytes = s.data();
        bytes[10] = 'a', bytes[500] = 'b', bytes[999] = 'c';
        s += s.substr(490, 20);
        s.erase(0, 5);
    },
    [](S &s) {
        try {
            s.insert(99, "x");
        } catch (const std::out_of_range &) {
            s += "thrown";
        }
    },
};

size_t current_use;

std::string expected_result()
{
    std::string s = "hello world";
    uses<std::string>[current_use](s);
    return s;
}

bool run_current_use()
{
    recorded_string s = "hello world";
    uses<recorded_string>[current_use](s);
    return s == expected_result();
}

void results_and_their_replay_match_std_string()
{
    for (current_use = 0; current_use < uses<std::string>.size(); current_use++) {
        const std::string trace = take(sl_recording_of(run_current_use, true));
        const std::string transcript = "|" + take(sl_transcript_of(trace.c_str()));
        if (!transcript.ends_with("|" + expected_result() + "|")) {
            g_printerr("use %zu: wanted %s at the end of %s\n", current_use, expected_result().c_str(),
                       transcript.c_str());
            CU_FAIL("the replay ends with another string");
        }
    }
}

bool assign_add_and_move()
{
    recorded_string a = "ab", b;
    b = a;
    a = b + "c";
    const recorded_string moved = std::move(b);
    return a != moved;
}

void steps_are_those_of_std_string()
{
#if _GLIBCXX_RELEASE >= 13
    const std::string head = "create 3 \"\"\nreserve 3 3\nread 2\nappend 3 \"ab\"\n";
#else
    const std::string head = "copy 3 2\n";
#endif
    CU_ASSERT(steps_of(assign_add_and_move) == "create 1 \"ab\"\ncreate 2 \"\"\nassign 2 1\n" + head +
                                                   "append 3 \"c\"\ntake 1 3\ndrop 3\n"
                                                   "move 4 2\nequal 1 4\ndrop 4\ndrop 1\nend\n");
}

bool write_through_references()
{
    recorded_string s = "abcde";
    s[1] = 'X';
    s[2] = s[0];
    return true;
}

void writes_through_references_become_one_step()
{
    CU_ASSERT(steps_of(write_through_references) ==
              "create 1 \"abcde\"\nexpose 1\nwrite 1 1 \"Xa\"\ndrop 1\nend\n");
}

/* The middle of the string is made unreadable, so a scan would crash. */
bool edit_the_end_of_a_long_string()
{
    constexpr size_t len = 1 << 20, page = 1 << 16;
    recorded_string s(len, 'x'), other = "y";
    s.reserve(2 * len);
    void *const middle = reinterpret_cast<void *>(reinterpret_cast<uintptr_t>(&s[len / 2]) / page * page);
    mprotect(middle, page, PROT_NONE);
    s.back() = ' ';
    s += s.c_str()[0];
    s.pop_back();
    s = std::exchange(s, other);
    const bool is_right = s.substr(len - 2) == "x " && s < other && s != other && s.find('x') == 0;
    return mprotect(middle, page, PROT_READ | PROT_WRITE) == 0 && is_right;
}

void a_constant_time_call_does_not_scan_the_string()
{
    CU_ASSERT(take(sl_recording_of(edit_the_end_of_a_long_string, false)).ends_with("end\n"));
}

bool copy_on_threads()
{
    recorded_string shared = "shared";
    shared[0] = 'S';
    std::vector<std::thread> threads(4);
    for (std::thread &thread : threads)
        thread = std::thread([&shared] {
            for (int i = 0; i < 200; i++)
                recorded_string(shared).append("!");
        });
    for (std::thread &thread : threads)
        thread.join();
    const uint64_t from_c = sl_record_new_number();
    sl_record_create(from_c, "c", 1);
    sl_record_drop_elsewhere(from_c);
    return true;
}

void threads_and_c_code_share_the_trace()
{
    std::string expected = "shared|";
    for (int i = 0; i < 4 * 200; i++)
        expected += "Shared!|";
    CU_ASSERT(take(sl_transcript_of(take(sl_recording_of(copy_on_threads, true)).c_str())) ==
              expected + "c|Shared|");
}

} // namespace

SL_TEST_MAIN("recorded_string", SL_TEST(results_and_their_replay_match_std_string),
             SL_TEST(steps_are_those_of_std_string), SL_TEST(writes_through_references_become_one_step),
             SL_TEST(a_constant_time_call_does_not_scan_the_string),
             SL_TEST(threads_and_c_code_share_the_trace))
