/* Overloads of the C++20 <chrono> functions that take a string, for the class that replaces std::string. A
 * time zone's abbreviation is converted through a temporary copy of the library's string. */
#if defined(__cpp_lib_chrono) && __cpp_lib_chrono >= 201907L
namespace std::chrono
{

template <class Time, class Design>
istream &from_stream(istream &in, const char *pattern, Time &time, strlab::string_over<Design> *zone,
                     minutes *offset = nullptr)
{
    sl_native_string copy(zone ? zone->c_str() : "");
    from_stream(in, pattern, time, zone ? &copy : nullptr, offset);
    if (zone)
        *zone = copy;
    return in;
}

} // namespace std::chrono

namespace strlab
{

/* What std::chrono::parse returns when it is given a string for the abbreviation. */
template <class Time> struct time_parser {
    const char *pattern;
    Time &time;
    switched_string &zone;
    std::chrono::minutes *offset;

    friend std::istream &operator>>(std::istream &in, time_parser &&parser)
    {
        return std::chrono::from_stream(in, parser.pattern, parser.time, &parser.zone, parser.offset);
    }
};

/* What std::chrono::local_time_format returns. */
template <class Duration> struct local_time_and_zone {
    std::chrono::local_time<Duration> time;
    const switched_string *zone;
    const std::chrono::seconds *offset;
};

} // namespace strlab

namespace std::chrono
{

template <class Time, class Design>
strlab::time_parser<Time> parse(const char *pattern, Time &time, strlab::string_over<Design> &zone)
{
    return {pattern, time, zone, nullptr};
}

template <class Time, class Design>
strlab::time_parser<Time> parse(const char *pattern, Time &time, strlab::string_over<Design> &zone,
                                minutes &offset)
{
    return {pattern, time, zone, &offset};
}

template <class Design, class... Results>
auto parse(const strlab::string_over<Design> &pattern, Results &...results)
{
    return chrono::parse(pattern.c_str(), results...);
}

template <class Duration, class Design>
strlab::local_time_and_zone<Duration> local_time_format(local_time<Duration> time,
                                                        const strlab::string_over<Design> *zone,
                                                        const seconds *offset = nullptr)
{
    return {time, zone, offset};
}

} // namespace std::chrono

template <class Duration, class Char>
struct std::formatter<strlab::local_time_and_zone<Duration>, Char>
    : std::formatter<decltype(std::chrono::local_time_format(std::chrono::local_time<Duration>())), Char> {
    template <class Context>
    auto format(const strlab::local_time_and_zone<Duration> &value, Context &context) const
    {
        const sl_native_string zone(value.zone ? value.zone->c_str() : "");
        auto native = std::chrono::local_time_format(value.time, value.zone ? &zone : nullptr, value.offset);
        return std::formatter<decltype(native), Char>::format(native, context);
    }
};
#endif
