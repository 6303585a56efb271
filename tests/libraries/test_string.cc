/* What the differential steps cannot show: lifetimes, costs, threads, streams and numbers. */
#include <cfloat>
#include <climits>
#include <iomanip>
#include <iterator>
#include <sstream>
#include <thread>
#include <unordered_set>

#include "from_c.h"
#include "strings.hpp"

using strlab::cow_string;
using strlab::eager_string;
using strlab::hybrid_string;
using strlab::sso_string;

static_assert(sizeof(eager_string) == 24 && sizeof(cow_string) == 8);
static_assert(sizeof(sso_string) == 24 && sizeof(hybrid_string) == 16);
static_assert(std::is_nothrow_default_constructible_v<hybrid_string> &&
              std::is_nothrow_move_constructible_v<hybrid_string> &&
              std::is_nothrow_move_assignable_v<hybrid_string>);
static_assert(std::is_convertible_v<std::string, sso_string> &&
              std::is_convertible_v<sso_string, std::string>);
static_assert(!std::is_convertible_v<std::string_view, sso_string>);
static_assert(std::contiguous_iterator<sso_string::iterator>);

static const size_t lengths[] = {1, 15, 16, 23, 24, 127, 128, 254, 255, 3000};

template <class S> static void hold_a_reference()
{
    for (const size_t len : lengths) {
        S s(len, 'a');
        s.reserve(len + 1);
        const S before = s;
        char &held = s[0];
        const S after = s;
        if (s.capacity() > len)
            s.push_back('a');
        const S later = s;
        held = 'b';
        CU_ASSERT(&held == s.c_str() && before[0] == 'a' && after[0] == 'a' && later[0] == 'a');
        CU_ASSERT(s > later && s != later && s == S(s.c_str()));
    }
}

static void a_held_reference_writes_to_one_string_only()
{
    FOR_EACH_STRING(hold_a_reference);
}

template <class S> static void insert_own_terminator()
{
    for (const size_t len : lengths) {
        S s(len, 'a');
        s.insert(0, s.c_str() + len, 1);
        CU_ASSERT(s == '\0' + std::string(len, 'a'));
    }
}

static void a_string_may_take_its_own_terminator()
{
    FOR_EACH_STRING(insert_own_terminator);
}

template <class S> static void read_from_threads()
{
    for (const size_t len : lengths) {
        const S whole(len, 'a'), s = whole.substr(len / 8), empty;
        const char *const bytes = s.c_str();
        const auto use = [&](bool &same) {
            S own = s, nothing = empty;
            own[0] = 'b';
            nothing.append("").clear();
            same = s.c_str() == bytes && &*s.begin() == bytes && strlen(bytes) == s.size() && own > s;
        };
        bool here = false, there = false;
        std::thread other(use, std::ref(there));
        use(here);
        other.join();
        CU_ASSERT(here && there);
    }
}

static void const_access_moves_nothing_in_any_thread()
{
    FOR_EACH_STRING(read_from_threads);
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a template
#define FOR_EACH_UNSHARED_STRING(test) (test<eager_string>(), test<sso_string>(), test<hybrid_string>())

template <class S> static void read_through_non_const_members()
{
    static_assert(noexcept(std::declval<S &>().begin()) &&noexcept(std::declval<S &>().data()));
    for (const size_t len : lengths) {
        S s(len, 'a');
        const S copy = s, part = s.substr(1);
        const char *const bytes = s.c_str();
        char handle[sizeof s];
        memcpy(handle, static_cast<void *>(&s), sizeof s);
        const auto read = [&](bool &same) {
            same = &s[0] == bytes && &s.at(0) == bytes && &s.front() == bytes && s.data() == bytes &&
                   &*s.begin() == bytes && s.end() == s.cend() && &*s.rbegin() == &s.back() && s == copy;
        };
        bool here = false, there = false;
        std::thread other(read, std::ref(there));
        read(here);
        other.join();
        CU_ASSERT(here && there && memcmp(handle, static_cast<void *>(&s), sizeof s) == 0);
    }
}

static void non_const_access_moves_and_writes_nothing_in_any_thread()
{
    FOR_EACH_UNSHARED_STRING(read_through_non_const_members);
}

template <class S> static void write_from_threads()
{
    for (const size_t len : {2u, 12u, 100u}) {
        S s(len, 'a');
        std::thread other([&] { s.front() = 'b'; });
        s.back() = 'c';
        other.join();
        CU_ASSERT(s == 'b' + std::string(len - 2, 'a') + 'c');
    }
}

static void threads_may_write_different_bytes_of_one_string()
{
    FOR_EACH_UNSHARED_STRING(write_from_threads);
}

template <class S> static void edit_within_capacity()
{
    for (const size_t len : lengths) {
        S s(len, 'a');
        const char *const bytes = s.c_str();
        const size_t capacity = s.capacity();
        const auto stays = [&](const S &) { return s.c_str() == bytes && s.capacity() == capacity; };
        CU_ASSERT(stays(s.assign(len, 'b')) && stays(s.erase(0, len / 2)) &&
                  stays(s.insert(0, s, 0, len / 2)));
        CU_ASSERT(stays(s = s.c_str() + 1) && stays(s.erase()) && stays(s.insert(0, len, 'c')));
    }
}

static void an_edit_that_fits_keeps_the_block()
{
    FOR_EACH_UNSHARED_STRING(edit_within_capacity);
}

template <class S> static void reserve_before_each_append()
{
    S s;
    size_t growths = 0;
    for (size_t i = 0; i < 2000; i++) {
        const size_t capacity = s.capacity();
        s.reserve(s.size() + 32);
        s.append(32, 'x');
        growths += s.capacity() != capacity;
    }
    CU_ASSERT(growths <= 13);
}

static void reserve_grows_geometrically()
{
    FOR_EACH_STRING(reserve_before_each_append);
}

/* As many plugins do, this gives more room than it was asked for. */
struct rounding_design : strlab::eager_design {
    static sl_status init(handle *s, sl_bytes from)
    {
        const sl_status status = eager_design::init(s, from);
        return status == SL_OK && from.len > 0 ? reserve(s, from.len | 63) : status;
    }
};

template <class S> static void shrink_twice()
{
    for (const size_t len : lengths) {
        S s(len, 'a');
        s.reserve(10000);
        s.shrink_to_fit();
        const char *const bytes = s.c_str();
        s.shrink_to_fit();
        CU_ASSERT(s.c_str() == bytes && s.capacity() < 10000 && s == std::string(len, 'a'));
    }
}

static void a_second_shrink_moves_nothing()
{
    FOR_EACH_STRING(shrink_twice);
    shrink_twice<strlab::string_over<rounding_design>>();
}

static void copies_of_a_cow_string_share()
{
    const cow_string cow(200, 'a');
    CU_ASSERT(cow_string(cow).c_str() == cow.c_str());
}

template <class S> static void grow_and_refill()
{
    for (const size_t step : {1u, 1100u}) {
        S s;
        size_t growths = 0;
        for (size_t i = 0; i < 1000; i++) {
            const size_t capacity = s.capacity();
            s.resize(s.size() + step);
            growths += s.capacity() != capacity;
        }
        const char *const bytes = s.c_str();
        s.clear();
        s = "short";
        CU_ASSERT(growths < 25 && s.c_str() == bytes);
        s.shrink_to_fit();
        CU_ASSERT(s.capacity() < 32 && s == "short");
    }
}

static void growth_is_amortised_and_room_is_kept_until_shrunk()
{
    grow_and_refill<eager_string>();
    grow_and_refill<cow_string>();
    grow_and_refill<sso_string>();
    grow_and_refill<hybrid_string>();
}

/* Hands over `window` bytes at a time, where 0 means unbuffered, and then ends or throws. */
struct slow_buffer : std::streambuf {
    std::string text;
    size_t window, at = 0;
    bool throws;

    slow_buffer(const std::string &all, size_t bytes, bool fails) : text(all), window(bytes), throws(fails)
    {
    }

    int underflow() override
    {
        if (at == text.size())
            return throws ? throw 42 : EOF;
        char *const next = &text[at];
        at = std::min(at + window, text.size());
        setg(next, next, &text[at]);
        return traits_type::to_int_type(*next);
    }

    int uflow() override
    {
        if (window > 0 || at == text.size())
            return std::streambuf::uflow();
        return traits_type::to_int_type(text[at++]);
    }
};

template <class S> static std::string transcript(const std::string &text, unsigned variant)
{
    slow_buffer buffer(text, variant % 3 * 4, variant / 3 % 2);
    std::istream in(&buffer);
    in.exceptions(variant / 6 % 2 ? std::ios::badbit : std::ios::goodbit);
    std::ostringstream out;
    S s = "old";
    for (unsigned turn = variant / 12; turn < 12; turn++) {
        try {
            turn % 4 == 0   ? getline(in, s)
            : turn % 4 == 1 ? in >> s
            : turn % 4 == 2 ? in >> std::setw(3) >> s
                            : getline(in, s, '\xff');
        } catch (int) {
            out << "threw";
        } catch (const std::ios::failure &) {
            out << "still bad";
        }
        out << (turn % 2 ? std::left : std::right) << std::setw(6) << s << '|' << in.rdstate() << '\n';
    }
    return out.str();
}

static void streams_read_and_write_as_with_std_string()
{
    const std::string texts[] = {"", "\n\n", "abc", "one two\nthree\xff  four\n\nfive",
                                 std::string(300, 'x') + '\0' + "\n y\xff"};
    for (const std::string &text : texts)
        for (unsigned variant = 0; variant < 48; variant++)
            CU_ASSERT(transcript<hybrid_string>(text, variant) == transcript<std::string>(text, variant));
    sso_string field;
    CU_ASSERT(getline(std::istringstream("a,b\nc"), field) && field == "a,b");
    CU_ASSERT(getline(std::istringstream("a,b\nc"), field, ',') && field == "a");
    std::istringstream in("a b");
    CU_ASSERT(sso_string(std::istreambuf_iterator<char>(in), {}) == "a b");
}

template <class S> static std::string parsed(const S &text)
{
    std::ostringstream out;
    for (int kind = 0; kind < 9; kind++) {
        size_t used = 99;
        errno = EDOM;
        try {
            switch (kind) {
                // clang-format off
            case 0: out << stoi(text, &used); break;
            case 1: out << stoi(text, &used, 16); break;
            case 2: out << stol(text, &used); break;
            case 3: out << stoll(text, &used, 0); break;
            case 4: out << stoul(text, &used); break;
            case 5: out << stoull(text); break;
            case 6: out << stof(text, &used); break;
            case 7: out << stod(text, &used); break;
            default: out << stold(text, &used);
                // clang-format on
            }
        } catch (const std::invalid_argument &) {
            out << "invalid";
        } catch (const std::out_of_range &) {
            out << "range";
        }
        out << ' ' << used << ' ' << errno << '\n';
    }
    return out.str();
}

template <class... Numbers> static bool print_alike(Numbers... numbers)
{
    return (... && (strlab::to_string<sso_string>(numbers) == std::to_string(numbers)));
}

static void numbers_convert_as_with_std_string()
{
    for (const char *text : {"", "x", " -12x", "0x1f", "2147483648", "-2147483648", "1e60", "1e-5000", "nan",
                             "99999999999999999999"})
        CU_ASSERT(parsed(sso_string(text)) == parsed(std::string(text)));
    CU_ASSERT(print_alike(0, -1, 7u, INT_MIN, LONG_MIN, ULLONG_MAX, 'a', true, -0.5f, -DBL_MAX, -LDBL_MAX));
}

template <class S> static std::string in_hash_order()
{
    std::unordered_set<S> keys;
    for (int i = 0; i < 100; i++)
        keys.insert(std::to_string(i * i));
    std::string all;
    for (const S &key : keys)
        all += key;
    return all;
}

static void unordered_containers_keep_their_order()
{
    CU_ASSERT(in_hash_order<hybrid_string>() == in_hash_order<std::string>());
}

static void literals_and_designs_mix()
{
    using namespace strlab::literals;
    CU_ASSERT("a\0b"_sso.size() == 3 && "a"_eager == "a"_cow && "a"_hybrid < "b"_sso);
    CU_ASSERT(hybrid_string("abc"_sso).append("d"_cow).contains("cd"));
}

static void c_and_cpp_files_share_strings()
{
    for (const size_t len : lengths) {
        const std::string text(len, 'a');
        sl_sso sso;
        sl_hybrid hybrid;
        sl_cow empty;
        if (make_in_c(&sso, &hybrid, &empty, text.c_str()) != SL_OK)
            abort();
        CU_ASSERT(sl_hybrid_append(&hybrid, sl_sso_view(&sso)) == SL_OK);
        CU_ASSERT(sl_hybrid_c_str(&hybrid) == text + text && sl_sso_c_str(&sso) == text);
        sl_sso_drop(&sso);
        sl_hybrid_drop(&hybrid);
        sl_cow_drop(&empty);
    }
}

SL_TEST_MAIN("string", SL_TEST(a_held_reference_writes_to_one_string_only),
             SL_TEST(a_string_may_take_its_own_terminator), SL_TEST(const_access_moves_nothing_in_any_thread),
             SL_TEST(non_const_access_moves_and_writes_nothing_in_any_thread),
             SL_TEST(threads_may_write_different_bytes_of_one_string),
             SL_TEST(an_edit_that_fits_keeps_the_block), SL_TEST(reserve_grows_geometrically),
             SL_TEST(a_second_shrink_moves_nothing), SL_TEST(copies_of_a_cow_string_share),
             SL_TEST(growth_is_amortised_and_room_is_kept_until_shrunk),
             SL_TEST(streams_read_and_write_as_with_std_string), SL_TEST(numbers_convert_as_with_std_string),
             SL_TEST(unordered_containers_keep_their_order), SL_TEST(literals_and_designs_mix),
             SL_TEST(c_and_cpp_files_share_strings))
