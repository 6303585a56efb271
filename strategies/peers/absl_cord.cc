/* Abseil's Cord: 15 bytes in a 16-byte handle, and beyond that a B-tree of counted pieces of up to 4 KiB.
 * It is not exception-safe, so it aborts when memory runs out. */
#ifndef NDEBUG
#define NDEBUG /* or its inline functions check their invariants */
#endif

#include <atomic>
#include <map>
#include <mutex>
#include <new>
#include <string>
#include <utility>

#include <absl/strings/cord.h>

#include <strlab/strategy.h>

struct sl_str {
    absl::Cord text;
};

namespace absl_cord
{
namespace
{

/* Cord::Flatten changes the cord, so threads that share one cannot call it. `view` keeps a flat copy here
 * instead, which leaves the handle its true size. Workloads read by chunks, and never make one. */
struct {
    std::mutex lock;
    std::map<const sl_str *, std::string> of;
    std::atomic<bool> any;
} flat_copies;

SL_SLOW_PATH sl_bytes flat_copy(const sl_str *s) noexcept
{
    const std::lock_guard<std::mutex> held(flat_copies.lock);
    std::string &flat = flat_copies.of[s];
    if (flat.empty())
        absl::CopyCordToString(s->text, &flat);
    flat_copies.any = true;
    return sl_bytes_of(flat.data(), flat.size());
}

SL_SLOW_PATH void erase_flat_copy(const sl_str *s) noexcept
{
    const std::lock_guard<std::mutex> held(flat_copies.lock);
    flat_copies.of.erase(s);
    flat_copies.any = !flat_copies.of.empty();
}

SL_INLINE sl_status end_view(const sl_str *s)
{
    if (SL_UNLIKELY(flat_copies.any.load(std::memory_order_relaxed)))
        erase_flat_copy(s);
    return SL_OK;
}

SL_INLINE absl::string_view piece_of(sl_bytes bytes)
{
    return {bytes.data, bytes.len};
}

SL_INLINE sl_bytes bytes_of(absl::string_view piece)
{
    return sl_bytes_of(piece.data(), piece.size());
}

inline sl_status init(sl_str *s, sl_bytes from) noexcept
{
    if (SL_UNLIKELY(from.len > SL_MAX_LENGTH))
        return SL_TOO_LONG;
    new (s) sl_str{absl::Cord(piece_of(from))};
    return SL_OK;
}

inline sl_status copy(sl_str *s, const sl_str *from) noexcept
{
    new (s) sl_str(*from);
    return SL_OK;
}

inline void drop(sl_str *s) noexcept
{
    end_view(s);
    s->~sl_str();
}

inline sl_bytes view(const sl_str *s) noexcept
{
    const auto flat = s->text.TryFlat();
    return flat ? bytes_of(*flat) : flat_copy(s);
}

inline void move(sl_str *s, sl_str *from) noexcept
{
    new (s) sl_str{std::move(from->text)};
    drop(from);
}

inline size_t length(const sl_str *s) noexcept
{
    return s->text.size();
}

inline sl_status append(sl_str *s, sl_bytes tail) noexcept
{
    if (SL_UNLIKELY(length(s) + tail.len > SL_MAX_LENGTH))
        return SL_TOO_LONG;
    s->text.Append(piece_of(tail));
    return end_view(s);
}

inline sl_status append_string(sl_str *s, const sl_str *tail) noexcept
{
    if (SL_UNLIKELY(length(s) + length(tail) > SL_MAX_LENGTH))
        return SL_TOO_LONG;
    s->text.Append(tail->text);
    return end_view(s);
}

/* A Cord changes only at its ends. Any other edit joins two of its parts. */
inline sl_status splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted) noexcept
{
    const size_t rest = length(s) - at - removed;
    if (SL_UNLIKELY(at + inserted.len + rest > SL_MAX_LENGTH))
        return SL_TOO_LONG;
    if (removed == 0 && rest == 0) {
        s->text.Append(piece_of(inserted));
    } else if (inserted.len == 0 && rest == 0) {
        s->text.RemoveSuffix(removed);
    } else if (inserted.len == 0 && at == 0) {
        s->text.RemovePrefix(removed);
    } else {
        absl::Cord edited = s->text.Subcord(0, at);
        edited.Append(piece_of(inserted));
        edited.Append(s->text.Subcord(at + removed, rest));
        s->text = std::move(edited);
    }
    return end_view(s);
}

inline sl_status slice(sl_str *s, const sl_str *from, size_t at, size_t len) noexcept
{
    new (s) sl_str{from->text.Subcord(at, len)};
    return SL_OK;
}

inline sl_status concat(sl_str *s, const sl_str *const *parts, size_t count) noexcept
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += length(parts[i]);
        if (SL_UNLIKELY(total > SL_MAX_LENGTH))
            return SL_TOO_LONG;
    }
    new (s) sl_str;
    for (size_t i = 0; i < count; i++)
        s->text.Append(parts[i]->text);
    return SL_OK;
}

inline bool equal(const sl_str *a, const sl_str *b) noexcept
{
    return a->text == b->text;
}

inline int compare(const sl_str *a, const sl_str *b) noexcept
{
    return a->text.Compare(b->text);
}

inline sl_bytes chunk(const sl_str *s, size_t at) noexcept
{
    if (const auto flat = s->text.TryFlat())
        return sl_bytes_of(flat->data() + at, flat->size() - at);
    absl::Cord::CharIterator place = s->text.char_begin();
    absl::Cord::Advance(&place, at);
    return bytes_of(absl::Cord::ChunkRemaining(place));
}

SL_INLINE bool each_chunk(const sl_str *s, sl_chunk_visitor visit, void *context) noexcept
{
    if (const auto flat = s->text.TryFlat())
        return flat->empty() || visit(context, bytes_of(*flat));
    for (const absl::string_view piece : s->text.Chunks())
        if (!visit(context, bytes_of(piece)))
            return false;
    return true;
}

/* Wrapping takes a node, which bytes that fit the handle can do without. */
inline sl_status borrow(sl_str *s, sl_bytes from) noexcept
{
    if (from.len < sizeof(absl::Cord) || from.len > SL_MAX_LENGTH)
        return init(s, from);
    new (s) sl_str{absl::MakeCordFromExternal(piece_of(from), [] {})};
    return SL_OK;
}

} // namespace
} // namespace absl_cord

SL_STRATEGY(.name = "absl-cord", .summary = "Abseil's Cord, a tree of shared pieces", .init = absl_cord::init,
            .copy = absl_cord::copy, .drop = absl_cord::drop, .view = absl_cord::view,
            .splice = absl_cord::splice, .move = absl_cord::move, .length = absl_cord::length,
            .append = absl_cord::append, .slice = absl_cord::slice, .concat = absl_cord::concat,
            .equal = absl_cord::equal, .compare = absl_cord::compare, .chunk = absl_cord::chunk,
            .borrow = absl_cord::borrow, .flags = SL_ABORTS_ON_NO_MEMORY,
            .library = "Abseil " SL_TEXT(ABSL_LTS_RELEASE_VERSION), .append_string = absl_cord::append_string,
            .each_chunk = absl_cord::each_chunk,
            .layout = "up to 15 bytes of text, or else a pointer to a tree");
