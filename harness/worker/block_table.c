/* A hash table of the live heap blocks by address, with linear probing. The replacements for malloc and free
 * use this table, so it gets its own memory from mmap. */
#include "worker/heap_hooks.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/protocol.h"
#include "worker/interpose.h"

static struct block_table {
    sl_block *slots;
    size_t capacity, used;
} table;

SL_UNSANITIZED static size_t first_slot_for(const void *address)
{
    return ((uintptr_t)address * 0x9e3779b97f4a7c15) >> (64 - __builtin_ctzll(table.capacity));
}

SL_UNSANITIZED static size_t next_slot(size_t slot)
{
    return (slot + 1) & (table.capacity - 1);
}

SL_UNSANITIZED static void insert_block(sl_block block)
{
    size_t slot = first_slot_for(block.address);
    while (table.slots[slot].address)
        slot = next_slot(slot);
    table.slots[slot] = block;
}

SL_UNSANITIZED static void grow_table(void)
{
    const struct block_table old = table;
    table.capacity = old.capacity ? 2 * old.capacity : 256;
    table.slots = mmap(NULL, table.capacity * sizeof(sl_block), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (table.slots == MAP_FAILED)
        _exit(SL_EXIT_NO_MEMORY);
    for (size_t slot = 0; slot < old.capacity; slot++)
        if (old.slots[slot].address)
            insert_block(old.slots[slot]);
    if (old.slots)
        munmap(old.slots, old.capacity * sizeof(sl_block));
}

SL_UNSANITIZED void sl_block_table_add(sl_block block)
{
    if (2 * ++table.used > table.capacity)
        grow_table();
    insert_block(block);
}

SL_UNSANITIZED sl_block *sl_block_table_find(const void *address)
{
    size_t slot = first_slot_for(address);
    while (table.slots[slot].address && table.slots[slot].address != address)
        slot = next_slot(slot);
    return &table.slots[slot];
}

const sl_block *sl_block_table_slots(size_t *count)
{
    *count = table.capacity;
    return table.slots;
}

SL_UNSANITIZED sl_block sl_block_table_remove(const void *address)
{
    if (table.used == 0)
        return (sl_block){0};
    size_t slot = (size_t)(sl_block_table_find(address) - table.slots);
    const sl_block found = table.slots[slot];
    if (!found.address)
        return found;
    table.used--;
    table.slots[slot] = (sl_block){0};
    /* Reinsert the blocks that follow, since a search for them would otherwise stop at the new hole. */
    for (slot = next_slot(slot); table.slots[slot].address; slot = next_slot(slot)) {
        const sl_block displaced = table.slots[slot];
        table.slots[slot] = (sl_block){0};
        insert_block(displaced);
    }
    return found;
}
