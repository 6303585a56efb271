/* Every member of std::string that can allocate or hand out bytes, as calls on a few strings. */
#ifndef SL_MEMBERS_HPP
#define SL_MEMBERS_HPP

#include <array>
#include <iterator>
#include <list>
#include <sstream>
#include <string>
#include <vector>

/* The text that the calls take their bytes from. It is made before allocations are counted. */
struct sources {
    static constexpr size_t longest = 300;
    const std::string text = std::string(longest, 't');
    const std::vector<char> vector = std::vector<char>(longest, 'v');
    const std::list<char> list = std::list<char>(longest, 'l');
    std::istringstream stream{std::string(longest, 's')};

    const char *c_string(size_t len) const
    {
        return text.c_str() + (longest - len);
    }

    std::istream &stream_of(size_t len)
    {
        stream.clear();
        return stream.seekg(static_cast<std::streamoff>(longest - len));
    }
};

/* `a` and `b` differ. `at` and `len` are a range of `a`, and `n` is any length up to sources::longest. */
template <typename S> struct call {
    S &a, &b;
    size_t at, len, n;
    sources &from;
};

template <typename S> struct member {
    const char *source;
    void (*run)(const call<S> &);
};

// clang-format off
/* A new string is swapped in, so that its capacity matters to later calls. */
#define MAKE(...) USE(S(__VA_ARGS__).swap(a))
#define USE(...)                                                         \
    {#__VA_ARGS__, [](const call<S> &arguments) {                        \
        [[maybe_unused]] auto &[a, b, at, len, n, from] = arguments;     \
        (void)(__VA_ARGS__);                                             \
    }}
#define TEXT from.c_string(n)
#define VIEW std::string_view(TEXT)
#define LIST from.list.begin(), std::next(from.list.begin(), long(n))
#define VECTOR from.vector.begin(), from.vector.begin() + long(n)
#define STREAM std::istreambuf_iterator<char>(from.stream_of(n)), std::istreambuf_iterator<char>()
#define PLACE (a.begin() + long(at))
#define RANGE PLACE, PLACE + long(len)
/* In the old ABI, a string that is emptied through iterators stops sharing, and no step of a trace can do
 * that. */
#define MAY_ERASE(count) (_GLIBCXX_USE_CXX11_ABI || (count) < a.size())

template <typename S> const member<S> members[] = {
    MAKE(), MAKE(b), MAKE(std::move(b)), MAKE(a, at), MAKE(a, at, len), MAKE(TEXT), MAKE(TEXT, n / 2),
    MAKE(n, 'c'), MAKE(VIEW), MAKE(VIEW, n / 2, n), MAKE({'a', 'b'}), MAKE(b.cbegin(), b.cend()), MAKE(LIST),
    MAKE(VECTOR), MAKE(b, b.get_allocator()),

    USE(a = b), USE(a = std::move(b), b.clear()), USE(a = S(TEXT)), USE(a = TEXT), USE(a = 'c'), USE(a = VIEW),
    USE(a = {'a', 'b'}), USE(a.swap(b)), USE(std::swap(a, b)), USE(a = a.substr(at, len)), USE(a = b.substr()),
    USE(a.assign(b)), USE(a.assign(S(b))), USE(a.assign(b, b.size() / 2)), USE(a.assign(TEXT, n / 2)),
    USE(a.assign(n, 'c')), USE(a.assign(b.begin(), b.end())),
#if _GLIBCXX_RELEASE < 14 /* the manual lists these too */
    USE(a.assign(LIST)), USE(a.assign(VECTOR)),
#endif

    USE(a += b), USE(a += TEXT), USE(a += 'c'), USE(a += VIEW), USE(a += {'a', 'b'}), USE(a += {TEXT, n}),
    USE(a.append(a)), USE(a.append(b, b.size() / 2, n)), USE(a.append(n, 'c')), USE(a.append(LIST)),
    USE(a.append(VECTOR)), USE(a.append(b.cbegin(), b.cend())), USE(a.push_back('c')),

    USE(a.insert(at, b)), USE(a.insert(at, TEXT)), USE(a.insert(at, b, 0, n)), USE(a.insert(at, n, 'c')),
    USE(a.insert(PLACE, 'c')), USE(a.replace(at, len, b)), USE(a.replace(at, len, TEXT)),
    USE(a.replace(at, len, n, 'c')), USE(a.replace(RANGE, b)), USE(a.replace(RANGE, VECTOR)),

    USE(a.erase()), USE(a.erase(at)), USE(a.erase(at, len)),
    USE(MAY_ERASE(len) ? (void)a.erase(RANGE) : void()),
    USE((a += 'c').pop_back()), USE(a.clear()), USE(a.resize(n)), USE(a.resize(n, 'c')),

    USE(a[at]), USE(len && (a.at(at) = 'w')), USE(len && a.front()), USE(len && (a.back() = 'w')),
    USE(a.data()), USE(a.end()), USE(a.rbegin()), USE(std::fill(RANGE, 'f')), USE(a.c_str()), USE(a.find(b)),
    USE(a == b), USE(a < b), USE(a.compare(at, len, b)), USE(std::hash<S>()(a)),

    USE(a.copy(std::array<char, 4>().data(), 4)),
    USE(a = a + b), USE(a = b + TEXT), USE(a = b + 'c'), USE(a = TEXT + b), USE(a = 'c' + b),
    USE(a = S(TEXT) + b), USE(a = b + S(TEXT)), USE(a = TEXT + S(b)), USE(a = 'c' + S(b) + TEXT + 'c'),
    USE(std::getline(from.stream_of(n), a)), USE(from.stream_of(n) >> a),

#if _GLIBCXX_USE_CXX11_ABI
    /* The manual lists these as the old ABI's departures. */
    MAKE(STREAM), USE(a.append(STREAM)), USE(a.reserve(n)), USE(a.shrink_to_fit()),
    USE(a.replace(at, len, a)), USE(a = S(TEXT) + std::move(b), b.clear()),
    USE(a.insert(PLACE, n, 'c')), USE(a.insert(PLACE, LIST)), USE(a.insert(PLACE, {'a', 'b'})),
    USE(std::erase(a, 'c')),
#endif
};
// clang-format on

#endif
