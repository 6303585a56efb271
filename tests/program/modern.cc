/* A program that includes every standard header, and uses what each feature macro promises of strings.
 * It prints the same with and without the switch, as any standard from C++11 on. */
#include <bits/stdc++.h>
#if __cplusplus > 201703L
#include <version>
#endif

using std::string;

static void show(const string &text)
{
    std::cout << '[' << text << "]\n";
}

template <class Text> static void show_exactly(Text text)
{
    static_assert(std::is_same<Text, string>::value, "the result is the program's string");
    show(text);
}

#if defined(__cpp_lib_constexpr_string) && __cpp_lib_constexpr_string >= 201907L && !defined(__clang__)
static_assert(string("constant").size() == 8);
#endif
#ifdef __cpp_lib_constexpr_bitset
static_assert(std::bitset<4>(string("0101")).count() == 2);
#endif
#if __cplusplus < 201703L
static_assert(std::is_same<std::hash<string>::argument_type, string>::value &&
                  std::is_same<std::hash<string>::result_type, size_t>::value,
              "std::hash has its member types");
#endif

static void use_headers_that_come_after_the_switch()
{
    std::random_device plain, named(string("/dev/urandom"));
    std::cout << std::complex<double>(1, 2) << (plain.max() == named.max());
    show(std::future_error(std::future_errc::no_state).what());
    std::ostringstream out("moved out of its stream");
    show_exactly(std::move(out).str());
    show(out.str()); // NOLINT(bugprone-use-after-move): C++20 says that it is empty
    out.str("literal");
    out.str(out.str() + '!');
    show(out.str());
    for (const string &number : {std::to_string(0.1f), std::to_string(-1e300), std::to_string(2.5L)})
        show(number);
}

static void deduce()
{
#ifdef __cpp_deduction_guides
    const std::string_view view = "viewed";
    const std::list<char> list{'l', 'i'};
    string text = "text";
    show_exactly(std::basic_string(view));
    show_exactly(std::basic_string(view, 1, 3));
    show_exactly(std::basic_string("literal"));
    show_exactly(std::basic_string("literal", 3, std::allocator<char>()));
    show_exactly(std::basic_string(3, 'c'));
    show_exactly(std::basic_string{'a', 'b'});
    show_exactly(std::basic_string(list.begin(), list.end()));
    show_exactly(std::basic_string(text));
    show_exactly(std::basic_string(text + '!'));
    show_exactly(std::basic_string(std::as_const(text), 1, 2));
    show_exactly(std::basic_string(std::bitset<2>(1).to_string()));
    std::cout << sizeof std::basic_string(L"wide")[0] << std::pmr::basic_string<char>("pool");
    show(std::filesystem::path(text).string<char>());
#endif
}

static void edit()
{
    string text = "a text that is too long for any handle";
#ifdef __cpp_lib_erase_if
    std::cout << std::erase(text, 'a') << std::erase_if(text, [](char byte) { return byte == 't'; });
#endif
#ifdef __cpp_lib_algorithm_default_value_type
    std::cout << std::erase(text, {});
#endif
#ifdef __cpp_lib_starts_ends_with
    std::cout << text.starts_with(' ') << text.ends_with(string("le"));
#endif
#ifdef __cpp_lib_string_contains
    std::cout << text.contains("long");
    static_assert(!std::is_constructible_v<string, std::nullptr_t>);
#endif
#ifdef __cpp_lib_string_resize_and_overwrite
    for (const size_t room : {0, 2, 15, 23, 24, 300}) {
        for (string grown : {string(), string("old"), text}) {
            const size_t kept = std::min(room, grown.size()), len = room * 2 / 3;
            grown.resize_and_overwrite(room, [=](char *bytes, size_t size) {
                std::fill(bytes + kept, bytes + size + 1, '+');
                return len;
            });
            std::cout << (grown == string(grown.c_str(), len)) << grown.c_str() << string().c_str() << '\n';
        }
    }
#endif
#ifdef __cpp_lib_containers_ranges
    const auto letters = std::views::iota('a', 'f');
    std::istringstream stream("s t");
    show_exactly(std::basic_string(std::from_range, letters));
    show_exactly(string(std::from_range, std::views::istream<char>(stream)));
    show_exactly(text | std::views::reverse | std::ranges::to<string>());
    show(text.append_range(text).append_range(text | std::views::reverse));
    show(text.assign_range(std::vector{65, 66, 67}));
    std::cout << *text.insert_range(text.begin() + 1, std::span("xy", 2));
    show(text.replace_with_range(text.begin(), text.begin() + 2, letters));
#endif
#if defined(__cpp_lib_string_view) && __cpp_lib_string_view >= 202403L
    const std::string_view view = "view";
    show_exactly(text + view);
    show_exactly(view + text);
    show_exactly(view + (string(text) + view));
#endif
#ifdef __cpp_lib_spanstream
    string word;
    std::ispanstream(text) >> word;
    show(word);
#endif
#ifdef __cpp_lib_syncbuf
    std::osyncstream(std::cout) << text;
#endif
    show_exactly(std::move(text).substr(1));
}

static void format()
{
#ifdef __cpp_lib_format
    string text = "a\tb";
    show_exactly(std::format("<{0}> <{0:*^7.2}> {1:300}", text, 1));
    show_exactly(std::format(std::locale::classic(), "{}", std::as_const(text)));
    show_exactly(std::vformat(string("{}"), std::make_format_args(text)));
    show(std::format("{}", -42) + std::format("{}", 7ULL) + std::format("{}", 'c') + std::format("{}", true) +
         std::format("{}", "literal") + std::format("{}", std::string_view(text)) + std::format("{}", 0.5));
    show(std::format("{}", string(1000, 'x').c_str()));
    std::format_to(std::back_inserter(text), "{}", string("tail"));
    std::cout << std::format(L"{}", std::basic_string<wchar_t>(L"wide")).size();
#endif
#ifdef __cpp_lib_format_ranges
    show(std::format("{:?} {} {}", text, std::vector{text}, std::map<string, string>{{text, "v"}}));
    static_assert(!std::formattable<string, wchar_t>);
#endif
#ifdef __cpp_lib_print
    std::println(std::cout, "{}", text);
    std::println("{:>9}", text);
#endif
#if defined(__cpp_lib_stacktrace) && defined(__cpp_lib_formatters)
    static_assert(std::is_same_v<decltype(std::to_string(std::stacktrace())), string>);
    static_assert(std::is_same_v<decltype(std::stacktrace_entry().description()), string>);
#endif
}

static void tell_the_time()
{
#if defined(__cpp_lib_chrono) && __cpp_lib_chrono >= 201907L
    using namespace std::chrono;
    const string pattern = "%F %Z %z";
    std::istringstream in("2001-02-03 A +01\n2002-02-03 B +02\n2003-02-03 C +03\n2004-02-03 D +04");
    local_days day;
    string zone;
    minutes offset{};
    const auto show_parsed = [&] {
        const seconds shift = offset;
        show(std::format("{:%F %Z %z}", local_time_format(local_seconds(day), &zone, &shift)));
        in >> std::ws;
    };
    in >> parse("%F %Z %z", day, zone), show_parsed();
    in >> parse(pattern, day), show_parsed();
    in >> parse(pattern, day, zone, offset), show_parsed();
    from_stream(in, pattern.c_str(), day, &zone, &offset), show_parsed();
#endif
}

int main()
{
    use_headers_that_come_after_the_switch();
    deduce();
    edit();
    format();
    tell_the_time();
}
