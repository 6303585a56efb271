/* A balanced tree of counted nodes, which copies, slices and concatenations share.
 *
 *   handle --> branch ......> flat copy, made only by `view`
 *              /    \
 *         branch    window --> part of a leaf that it keeps alive
 *         /    \
 *      leaf    leaf: | owners | length | capacity, kind | bytes ... |
 *
 * A new string is one leaf, whatever its length. An edit within a leaf is made in place when the path to
 * it has no other owner. Any other edit builds a new path beside the old, so a failure changes nothing.
 * Siblings' heights differ by at most one and no leaf is empty, so no tree reaches ROPE_TALLEST.
 *
 * A function that returns a node returns a reference to it, or NULL when memory ran out. */
#include <stdlib.h>

#include <strlab/strategy.h>

enum {
    ROPE_SHORT = 64,      /* up to this, copying is cheaper than a node that shares */
    ROPE_MARGIN = 128,    /* taken from each side of an edit in a long leaf, for the edits that follow */
    ROPE_EDITABLE = 1000, /* the longest leaf whose bytes an edit will shift */
    ROPE_APPENDED =
        256, /* up to this, copying into the last leaf is cheaper than a new path to a shared one */
    ROPE_TALLEST = 80,
};

typedef enum rope_kind { ROPE_LEAF, ROPE_WINDOW, ROPE_BRANCH } rope_kind;

typedef struct rope_node {
    size_t owners;
    size_t len;
    uint16_t capacity; /* 0 unless this is an editable leaf */
    uint8_t kind;
    uint8_t height;
} rope_node;

/* A window or a branch. */
typedef struct rope_link {
    rope_node node;
    rope_node *child[2]; /* a window has only the first */
    char *data;          /* a window's bytes, or a branch's flat copy */
} rope_link;

struct sl_str {
    rope_node *root;
};

/* Never counted, changed or put in a tree. */
static rope_link rope_empty_storage;
static rope_node *const rope_empty = &rope_empty_storage.node;

SL_INLINE rope_link *rope_link_of(rope_node *node)
{
    return (rope_link *)node;
}

SL_INLINE char *rope_bytes(rope_node *leaf)
{
    return (char *)(leaf + 1);
}

/* Of a leaf or a window. */
SL_INLINE char *rope_data(rope_node *node)
{
    return SL_LIKELY(node->kind == ROPE_LEAF) ? rope_bytes(node) : rope_link_of(node)->data;
}

SL_INLINE rope_node *rope_share(rope_node *node)
{
    if (node != rope_empty)
        sl_refcount_add(&node->owners);
    return node;
}

SL_SLOW_PATH void rope_free_link(rope_link *link);

static inline void rope_release(rope_node *node)
{
    if (!node || node == rope_empty || !sl_refcount_release(&node->owners))
        return;
    if (node->kind == ROPE_LEAF)
        free(node);
    else
        rope_free_link(rope_link_of(node));
}

SL_SLOW_PATH void rope_free_link(rope_link *link)
{
    rope_release(link->child[0]);
    rope_release(link->child[1]);
    if (link->node.kind == ROPE_BRANCH)
        free(link->data);
    free(link);
}

/* The caller fills in the bytes. */
SL_INLINE rope_node *rope_new_leaf(size_t len, size_t capacity)
{
    rope_node *const leaf = malloc(sizeof *leaf + capacity);
    if (SL_LIKELY(leaf))
        *leaf = (rope_node){1, len, capacity <= ROPE_EDITABLE ? (uint16_t)capacity : 0, ROPE_LEAF, 0};
    return leaf;
}

SL_SLOW_PATH void rope_read_tree(char *to, rope_node *node, size_t at, size_t len)
{
    while (node->kind == ROPE_BRANCH) {
        rope_node *const *const child = rope_link_of(node)->child;
        const size_t before = at < child[0]->len ? child[0]->len - at : 0;
        if (len <= before) {
            node = child[0];
            continue;
        }
        if (before)
            rope_read_tree(to, child[0], at, before);
        to += before;
        len -= before;
        at = at + before - child[0]->len;
        node = child[1];
    }
    sl_copy_bytes(to, rope_data(node) + at, len);
}

SL_INLINE void rope_read(char *to, rope_node *node, size_t at, size_t len)
{
    if (node->kind == ROPE_BRANCH)
        rope_read_tree(to, node, at, len);
    else
        sl_copy_bytes(to, rope_data(node) + at, len);
}

/* Consumes both nodes, either of which may be NULL. `outer` becomes child number `side`. */
SL_SLOW_PATH rope_node *rope_branch(rope_node *outer, rope_node *inner, int side)
{
    rope_link *const link = outer && inner ? malloc(sizeof *link) : NULL;
    if (!link) {
        rope_release(outer);
        rope_release(inner);
        return NULL;
    }
    const int below = outer->height > inner->height ? outer->height : inner->height;
    link->node = (rope_node){1, outer->len + inner->len, 0, ROPE_BRANCH, (uint8_t)(below + 1)};
    link->child[side] = outer;
    link->child[!side] = inner;
    link->data = NULL;
    return &link->node;
}

/* Trades a reference to a branch for references to its children. */
SL_SLOW_PATH void rope_open(rope_node *branch, rope_node *child[2])
{
    rope_link *const link = rope_link_of(branch);
    const bool sole = sl_refcount_is_sole(&branch->owners);
    for (int i = 0; i < 2; i++) {
        child[i] = sole ? link->child[i] : rope_share(link->child[i]);
        if (sole)
            link->child[i] = NULL;
    }
    rope_release(branch);
}

/* As rope_branch, but rotates if `inner` is two levels taller. */
SL_SLOW_PATH rope_node *rope_balance(rope_node *outer, rope_node *inner, int side)
{
    if (!inner || inner->height <= outer->height + 1)
        return rope_branch(outer, inner, side);
    rope_node *child[2], *middle[2];
    rope_open(inner, child);
    if (child[side]->height <= child[!side]->height)
        return rope_branch(rope_branch(outer, child[side], side), child[!side], side);
    rope_open(child[side], middle);
    return rope_branch(rope_branch(outer, middle[side], side), rope_branch(middle[!side], child[!side], side),
                       side);
}

/* Consumes both nodes, either of which may be NULL. Short neighbours merge into one leaf. */
SL_SLOW_PATH rope_node *rope_join(rope_node *left, rope_node *right)
{
    if (left == rope_empty || right == rope_empty)
        return left == rope_empty ? right : left;
    if (!left || !right)
        return rope_branch(left, right, 0);
    rope_node *child[2];
    if (left->height > right->height + 1 ||
        (left->height == 1 && !right->height && right->len < ROPE_SHORT)) {
        rope_open(left, child);
        return rope_balance(child[0], rope_join(child[1], right), 0);
    }
    if (right->height > left->height + 1) {
        rope_open(right, child);
        return rope_balance(child[1], rope_join(left, child[0]), 1);
    }
    const size_t len = left->len + right->len;
    if (len > ROPE_SHORT || left->height || right->height)
        return rope_branch(left, right, 0);
    rope_node *const leaf = rope_new_leaf(len, len);
    if (leaf) {
        rope_read(rope_bytes(leaf), left, 0, left->len);
        rope_read(rope_bytes(leaf) + left->len, right, 0, right->len);
    }
    rope_release(left);
    rope_release(right);
    return leaf;
}

SL_SLOW_PATH rope_node *rope_cut(rope_node *node, size_t at, size_t len)
{
    if (len == 0 || len == node->len)
        return len ? rope_share(node) : rope_empty;
    if (len <= ROPE_SHORT) {
        rope_node *const leaf = rope_new_leaf(len, len);
        if (leaf)
            rope_read(rope_bytes(leaf), node, at, len);
        return leaf;
    }
    if (node->kind != ROPE_BRANCH) {
        rope_link *const window = malloc(sizeof *window);
        if (!window)
            return NULL;
        rope_node *const leaf = node->kind == ROPE_LEAF ? node : rope_link_of(node)->child[0];
        *window = (rope_link){{1, len, 0, ROPE_WINDOW, 0}, {rope_share(leaf), NULL}, rope_data(node) + at};
        return &window->node;
    }
    rope_node *const *const child = rope_link_of(node)->child;
    const size_t seam = child[0]->len;
    if (at >= seam)
        return rope_cut(child[1], at - seam, len);
    if (at + len <= seam)
        return rope_cut(child[0], at, len);
    return rope_join(rope_cut(child[0], at, seam - at), rope_cut(child[1], 0, at + len - seam));
}

/* A new leaf that holds the result of a splice, with room for `wanted` bytes if it is to be editable. */
SL_SLOW_PATH rope_node *rope_spliced_leaf(sl_bytes old, size_t at, size_t removed, sl_bytes inserted,
                                          size_t wanted)
{
    const size_t len = old.len - removed + inserted.len,
                 room = wanted < ROPE_EDITABLE ? wanted : ROPE_EDITABLE;
    rope_node *const leaf = len ? rope_new_leaf(len, len > room ? len : room) : rope_empty;
    if (leaf)
        sl_splice_into(rope_bytes(leaf), old, at, removed, inserted);
    return leaf;
}

SL_SLOW_PATH rope_node *rope_edited_leaf(rope_node *node, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t len = node->len;
    if (at == len)
        return rope_join(rope_share(node), rope_spliced_leaf(sl_bytes_of("", 0), 0, 0, inserted, len));
    const size_t start = at > 2 * ROPE_MARGIN ? at - ROPE_MARGIN : 0;
    const size_t end = len - at - removed > 2 * ROPE_MARGIN ? at + removed + ROPE_MARGIN : len;
    const sl_bytes around = sl_bytes_of(rope_data(node) + start, end - start);
    rope_node *const middle = rope_spliced_leaf(around, at - start, removed, inserted, 0);
    return rope_join(rope_join(rope_cut(node, 0, start), middle), rope_cut(node, end, len - end));
}

/* The result of a splice, sharing what it can with `node`, which stays as it is. */
SL_SLOW_PATH rope_node *rope_edited(rope_node *node, size_t at, size_t removed, sl_bytes inserted)
{
    const sl_bytes nothing = sl_bytes_of("", 0);
    if (removed == node->len)
        return rope_spliced_leaf(nothing, 0, 0, inserted, 0);
    if (node->kind != ROPE_BRANCH)
        return rope_edited_leaf(node, at, removed, inserted);
    rope_node *const *const child = rope_link_of(node)->child;
    const size_t seam = child[0]->len;
    if (at + removed <= seam)
        return rope_join(rope_edited(child[0], at, removed, inserted), rope_share(child[1]));
    if (at >= seam)
        return rope_join(rope_share(child[0]), rope_edited(child[1], at - seam, removed, inserted));
    return rope_join(rope_edited(child[0], at, seam - at, inserted),
                     rope_edited(child[1], 0, at + removed - seam, nothing));
}

SL_INLINE bool rope_edit_bytes(rope_node *node, size_t at, size_t removed, sl_bytes inserted)
{
    if (node->kind != ROPE_LEAF || !sl_refcount_is_sole(&node->owners))
        return false;
    const size_t len = node->len - removed + inserted.len;
    if (len == 0 || (len != node->len && len > node->capacity) ||
        sl_points_into(inserted.data, sl_bytes_of(rope_data(node), node->len)))
        return false;
    sl_splice_in_place(rope_data(node), node->len, at, removed, inserted);
    node->len = len;
    return true;
}

/* Makes an edit that keeps the shape of the tree, if the path is ours alone. False if nothing changed. */
SL_SLOW_PATH bool rope_edit_path(rope_node **place, size_t at, size_t removed, sl_bytes inserted)
{
    rope_node *const node = *place;
    const size_t len = node->len - removed + inserted.len;
    if (node->kind != ROPE_BRANCH) {
        if (rope_edit_bytes(node, at, removed, inserted))
            return true;
        if (len == 0 || len > ROPE_EDITABLE)
            return false;
        const sl_bytes old = sl_bytes_of(rope_data(node), node->len);
        rope_node *const leaf = rope_spliced_leaf(old, at, removed, inserted, len > old.len ? 2 * len : 0);
        if (!leaf)
            return false;
        *place = leaf;
        rope_release(node);
        return true;
    }
    rope_link *const link = rope_link_of(node);
    const size_t seam = link->child[0]->len;
    const bool right = at + removed > seam;
    if ((right && at < seam) || !sl_refcount_is_sole(&node->owners) ||
        !rope_edit_path(&link->child[right], right ? at - seam : at, removed, inserted))
        return false;
    node->len = len;
    if (SL_UNLIKELY(link->data)) { /* only now, since `inserted` may point into it */
        free(link->data);
        link->data = NULL;
    }
    return true;
}

SL_INLINE sl_status rope_made(sl_str *s, rope_node *root)
{
    if (SL_UNLIKELY(!root))
        return SL_NO_MEMORY;
    s->root = root;
    return SL_OK;
}

SL_SLOW_PATH sl_status rope_splice_tree(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    rope_node *const old = s->root;
    if (old->len - removed + inserted.len > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    if ((removed == 0 && inserted.len == 0) || rope_edit_path(&s->root, at, removed, inserted))
        return SL_OK;
    const sl_status status = rope_made(s, rope_edited(old, at, removed, inserted));
    if (status == SL_OK)
        rope_release(old);
    return status;
}

SL_INLINE sl_status rope_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    return rope_edit_bytes(s->root, at, removed, inserted) ? SL_OK
                                                           : rope_splice_tree(s, at, removed, inserted);
}

SL_INLINE sl_status rope_init(sl_str *s, sl_bytes from)
{
    if (SL_UNLIKELY(from.len > SL_MAX_LENGTH))
        return SL_TOO_LONG;
    if (from.len == 0)
        return rope_made(s, rope_empty);
    rope_node *const leaf = rope_new_leaf(from.len, from.len);
    if (SL_LIKELY(leaf))
        sl_copy_bytes(rope_bytes(leaf), from.data, from.len);
    return rope_made(s, leaf);
}

SL_INLINE sl_status rope_copy(sl_str *s, const sl_str *from)
{
    s->root = rope_share(from->root);
    return SL_OK;
}

SL_INLINE void rope_drop(sl_str *s)
{
    rope_release(s->root);
}

SL_INLINE size_t rope_length(const sl_str *s)
{
    return s->root->len;
}

SL_INLINE sl_bytes rope_chunk(const sl_str *s, size_t at)
{
    rope_node *node = s->root;
    while (node->kind == ROPE_BRANCH) {
        rope_node *const *const child = rope_link_of(node)->child;
        const bool right = at >= child[0]->len;
        at -= right ? child[0]->len : 0;
        node = child[right];
    }
    return sl_bytes_of(rope_data(node) + at, node->len - at);
}

SL_INLINE bool rope_each_chunk(const sl_str *s, sl_chunk_visitor visit, void *context)
{
    rope_node *pending[ROPE_TALLEST], *node = s->root;
    if (node == rope_empty)
        return true;
    for (size_t depth = 0;; node = pending[--depth]) {
        for (; node->kind == ROPE_BRANCH; node = rope_link_of(node)->child[0])
            pending[depth++] = rope_link_of(node)->child[1];
        if (!visit(context, sl_bytes_of(rope_data(node), node->len)))
            return false;
        if (depth == 0)
            return true;
    }
}

/* Readers may race to flatten, and the first to finish wins. `view` has no way to report a failure. */
SL_SLOW_PATH const char *rope_flat_copy(rope_link *branch)
{
    char *known = __atomic_load_n(&branch->data, __ATOMIC_ACQUIRE);
    if (known)
        return known;
    char *const flat = malloc(branch->node.len);
    if (!flat)
        abort();
    rope_read_tree(flat, &branch->node, 0, branch->node.len);
    sl_note_atomic();
    if (__atomic_compare_exchange_n(&branch->data, &known, flat, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return flat;
    free(flat);
    return known;
}

SL_INLINE sl_bytes rope_view(const sl_str *s)
{
    rope_node *const root = s->root;
    return sl_bytes_of(root->kind == ROPE_BRANCH ? rope_flat_copy(rope_link_of(root)) : rope_data(root),
                       root->len);
}

SL_INLINE sl_status rope_slice(sl_str *s, const sl_str *from, size_t at, size_t len)
{
    return rope_made(s, rope_cut(from->root, at, len));
}

SL_INLINE sl_status rope_concat(sl_str *s, const sl_str *const *parts, size_t count)
{
    size_t len = 0;
    for (size_t i = 0; i < count; i++) {
        len += rope_length(parts[i]);
        if (SL_UNLIKELY(len > SL_MAX_LENGTH))
            return SL_TOO_LONG;
    }
    /* Short parts are cheaper to copy than to give a branch each. */
    const bool flat = len > 0 && len <= ROPE_SHORT * (count - 1);
    rope_node *root = flat ? rope_new_leaf(len, len) : rope_empty;
    for (size_t i = 0, at = 0; root && i < count; at += rope_length(parts[i++])) {
        if (flat)
            rope_read(rope_bytes(root) + at, parts[i]->root, 0, rope_length(parts[i]));
        else
            root = rope_join(root, rope_share(parts[i]->root));
    }
    return rope_made(s, root);
}

SL_INLINE sl_status rope_append_string(sl_str *s, const sl_str *tail)
{
    rope_node *const old = s->root, *const added = tail->root;
    if (added->kind != ROPE_BRANCH && added->len <= ROPE_APPENDED)
        return rope_splice(s, old->len, 0, sl_bytes_of(rope_data(added), added->len));
    if (SL_UNLIKELY(old->len + added->len > SL_MAX_LENGTH))
        return SL_TOO_LONG;
    const sl_status status = rope_made(s, rope_join(rope_share(old), rope_share(added)));
    if (status == SL_OK)
        rope_release(old);
    return status;
}

SL_INLINE sl_status rope_to_cstr(sl_cstr *out, const sl_str *from)
{
    const size_t len = rope_length(from);
    char *const text = malloc(len + 1);
    if (!text)
        return SL_NO_MEMORY;
    rope_read(text, from->root, 0, len);
    text[len] = '\0';
    *out = (sl_cstr){text, text};
    return SL_OK;
}

SL_STRATEGY(.name = "rope", .summary = "A balanced tree of pieces of text, which strings share",
            .init = rope_init, .copy = rope_copy, .drop = rope_drop, .view = rope_view, .splice = rope_splice,
            .length = rope_length, .slice = rope_slice, .concat = rope_concat, .chunk = rope_chunk,
            .to_cstr = rope_to_cstr, .flags = SL_COUNTS_WORK, .append_string = rope_append_string,
            .each_chunk = rope_each_chunk, .layout = "only a pointer, to the root of a tree");
