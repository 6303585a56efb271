/* The part of strlab::recorded_string that holds a std::string, and writes each operation on it to the trace
 * (the log of operations). This class replaces the class `owner` of <strlab/string/owner.hpp>, and has the
 * same members. */
#ifndef STRLAB_RECORD_H
#error "include <strlab/record.h> instead"
#endif
#ifndef STRLAB_RECORD_CORE_HPP
#define STRLAB_RECORD_CORE_HPP

#include <algorithm>
#include <mutex>
#include <utility>
#ifdef __GLIBCXX__
#include <bits/unique_ptr.h> /* all of <memory> would leak the names of <unistd.h> into the program */
#else
#include <memory>
#endif

#include <strlab/string/owner.hpp>

namespace strlab
{
namespace detail
{

/* Writes through a reference cannot be seen as they happen. They are found by comparing the string with a
 * shadow copy, and only in the bytes that a call reads or removes anyway, so recording takes linear time. */
class traced_text
{
public:
    /* Each constructor fills `storage`, which is empty and outlives this object. */
    explicit traced_text(standard_string &storage) : text(storage)
    {
        use();
    }

    traced_text(standard_string &storage, sl_bytes from) : text(storage)
    {
        standard_string(from.data, from.len).swap(text);
        use();
    }

    traced_text(standard_string &storage, standard_string &&from) : text(storage)
    {
        from.swap(text);
        use();
    }

    traced_text(standard_string &storage, const traced_text &from) : text(storage)
    {
        standard_string(from.text).swap(text);
        sl_record_copy(begin_life(), from.use(0, text.size()));
    }

    traced_text(standard_string &storage, const traced_text &from, size_t at, size_t len) : text(storage)
    {
        from.text.substr(at, len).swap(text);
        sl_record_slice(begin_life(), from.use(at, len), at, text.size());
    }

    traced_text(standard_string &storage, traced_text &&from) : text(storage)
    {
        move_from(from);
    }

    traced_text &operator=(const traced_text &from)
    {
        if (this == &from)
            return *this;
        const uint64_t target = use_all(), source = from.use_all();
        text = from.text;
        shadow.reset();
        note_edit();
        sl_record_assign(target, source);
        return *this;
    }

    /* std::string may keep the target's block, or leave it with the source. In libstdc++'s old copy-on-write
     * ABI, the assignment also makes a string that handed out a reference shareable again. */
    traced_text &operator=(traced_text &&from) noexcept
    {
        if (this == &from)
            return *this;
        if (number == 0 && !from.is_exposed) {
            move_from(from);
            return *this;
        }
        const uint64_t target = use_all(), source = from.use();
        text = std::move(from.text);
        from.text.clear();
        shadow = std::move(from.shadow);
        note_edit();
        from.note_edit();
        sl_record_take(target, source);
        return *this;
    }

    ~traced_text()
    {
        if (number != 0)
            sl_record_drop(use_all());
    }

    void swap(traced_text &other) noexcept
    {
        standard_string storage;
        traced_text spare(storage, std::move(*this));
        *this = std::move(other);
        other = std::move(spare);
    }

    /* get(), value() and length() record nothing. */
    const traced_text *get() const noexcept
    {
        return this;
    }

    const standard_string &value() const noexcept
    {
        return text;
    }

    size_t length() const noexcept
    {
        return text.size();
    }

    /* Brings the trace up to date with the string's length and this range of its bytes. Returns its number.
     */
    uint64_t use(size_t at = 0, size_t len = 0) const
    {
        const std::lock_guard<std::mutex> held(lock);
        follow_length();
        if (text.size() <= always_compared)
            record_writes(0, text.size());
        else if (at < text.size())
            record_writes(at, at + std::min(len, text.size() - at));
        return number;
    }

    uint64_t use_all() const
    {
        return use(0, text.size());
    }

    sl_bytes view() const
    {
        const std::lock_guard<std::mutex> held(lock);
        follow_length();
        sl_record_read(number);
        return bytes_of_standard(text);
    }

    char *expose()
    {
        const std::lock_guard<std::mutex> held(lock);
        follow_length();
        if (!shadow)
            shadow.reset(new standard_string(text.c_str(), text.size()));
        sl_record_expose(number);
        is_exposed = true;
        return &text[0];
    }

    void reserve(size_t capacity)
    {
        use();
        const size_t before = text.capacity();
        text.reserve(capacity);
        if (text.capacity() != before)
            note_edit();
        sl_record_reserve(number, capacity);
    }

    void shrink()
    {
        use();
        text.shrink_to_fit();
        note_edit();
        sl_record_shrink(number);
    }

    char *resize_for_overwrite(size_t len)
    {
        if (len > text.size())
            append(len - text.size(), '\0');
        else if (len < text.size())
            truncate(len);
        return expose();
    }

    void push_back(char byte)
    {
        append(sl_bytes_of(&byte, 1));
    }

    void append(sl_bytes tail)
    {
        use();
        text.append(tail.data, tail.len);
        record_growth();
    }

    void append(size_t count, char byte)
    {
        use();
        text.append(count, byte);
        record_growth();
    }

    void clear() noexcept
    {
        use_all();
        text.clear();
        record_truncation();
    }

    /* Only clear() is recorded as `truncate S 0`. In libstdc++'s old ABI, other ways to empty a shared string
     * allocate. */
    void truncate(size_t len)
    {
        if (len == 0)
            return splice(0, text.size(), sl_bytes_of("", 0));
        use(len, text.size());
        text.resize(len);
        record_truncation();
    }

    void splice(size_t at, size_t removed, sl_bytes inserted)
    {
        use(at, removed);
        text.replace(at, removed, inserted.data, inserted.len);
        record_splice(at, inserted.len);
    }

    void fill(size_t at, size_t removed, size_t count, char byte)
    {
        use(at, removed);
        text.replace(at, removed, count, byte);
        record_splice(at, count);
    }

private:
    /* A string this short is compared whole at each use, so that its writes are recorded promptly. */
    static constexpr size_t always_compared = 256;

    uint64_t begin_life() const
    {
        SL_NOTE_STRING_MADE();
        note_edit();
        return number = sl_record_new_number();
    }

    void move_from(traced_text &from)
    {
        const uint64_t source = from.use();
        standard_string(std::move(from.text)).swap(text);
        from.text.clear();
        from.number = 0;
        sl_record_move(begin_life(), source);
        shadow = std::move(from.shadow);
        is_exposed = from.is_exposed;
        from.note_edit();
    }

    /* Notes that earlier references into the string are now invalid, as they are after an edit of
     * std::string. */
    void note_edit() const
    {
        traced_length = text.size();
        is_exposed = false;
    }

    /* Records any change of length that code made through a plain `std::string &`, bypassing this class. */
    void follow_length() const
    {
        if (number == 0)
            sl_record_create(begin_life(), text.c_str(), text.size());
        else if (text.size() > traced_length)
            record_growth();
        else if (text.size() < traced_length)
            record_truncation();
    }

    void record_growth() const
    {
        const char *const tail = text.c_str() + traced_length;
        const size_t len = text.size() - traced_length;
        sl_record_append(number, tail, len);
        if (shadow)
            shadow->append(tail, len);
        if (len > 0)
            note_edit();
    }

    void record_truncation() const
    {
        sl_record_truncate(number, text.size());
        if (shadow)
            shadow->resize(text.size());
        note_edit();
    }

    void record_splice(size_t at, size_t inserted) const
    {
        const size_t removed = traced_length + inserted - text.size();
        sl_record_splice(number, at, removed, text.c_str() + at, inserted);
        if (shadow)
            shadow->replace(at, removed, text.c_str() + at, inserted);
        note_edit();
    }

    /* Records the bytes in this range that differ from the shadow copy. If the string was edited since they
     * were written, they are recorded as a splice, because a `write` step would imply a new mutable
     * reference. */
    void record_writes(size_t first, size_t end) const
    {
        const char *const now = text.c_str();
        if (!shadow || __builtin_memcmp(now + first, shadow->c_str() + first, end - first) == 0)
            return;
        char *const known = &(*shadow)[0];
        while (first < end && known[first] == now[first])
            first++;
        while (first < end && known[end - 1] == now[end - 1])
            end--;
        __builtin_memcpy(known + first, now + first, end - first);
        if (is_exposed)
            sl_record_write(number, first, now + first, end - first);
        else
            sl_record_splice(number, first, end - first, now + first, end - first);
    }

    standard_string &text;
    mutable uint64_t number = 0; /* 0 after a move, until the string is used again */
    mutable size_t traced_length = 0;
    mutable bool is_exposed = false;
    std::unique_ptr<standard_string> shadow; /* the bytes as the trace has them, from the first `expose` on */
    mutable std::mutex lock;                 /* threads may read one string at once */
};

} // namespace detail
} // namespace strlab

#endif
