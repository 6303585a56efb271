/* Looks up addresses in a binary's debug information (DWARF), or else in its symbol table. */
#include "profile/symbols.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

/* A stretch of one function's code. */
typedef struct code_range {
    uint64_t start, end;
    Dwarf_Die function; /* for debug information */
    const char *name;   /* for a symbol; it belongs to the file */
} code_range;

struct sl_symbols {
    int file;
    Elf *elf;
    Dwarf *dwarf;
    GArray *functions, *symbols; /* of code_range, sorted */
};

/* libdw's own search for an address reads its whole compilation unit each time, so the functions are listed
 * once. The linker gives the address 0 to those that it discarded. */
static int add_function(Dwarf_Die *function, void *ranges)
{
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(function, at, &base, &start, &end)) > 0;)
        if (start > 1 && start < end)
            g_array_append_vals(ranges, &(code_range){start, end, .function = *function}, 1);
    return DWARF_CB_OK;
}

static void add_symbols(sl_symbols *symbols, Elf_Scn *section)
{
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header) || (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM))
        return;
    Elf_Data *const table = elf_getdata(section, NULL);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table, i, &symbol); i++) {
        const code_range range = {symbol.st_value, symbol.st_value + symbol.st_size,
                                  .name = elf_strptr(symbols->elf, header.sh_link, symbol.st_name)};
        if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_size > 0 && range.name)
            g_array_append_val(symbols->symbols, range);
    }
}

static int compare_starts(gconstpointer a, gconstpointer b)
{
    const uint64_t first = ((const code_range *)a)->start, second = ((const code_range *)b)->start;
    return (first > second) - (first < second);
}

sl_symbols *sl_symbols_open(const char *path)
{
    elf_version(EV_CURRENT);
    sl_symbols *const symbols = g_new(sl_symbols, 1);
    symbols->file = open(path, O_RDONLY | O_CLOEXEC);
    symbols->elf = elf_begin(symbols->file, ELF_C_READ_MMAP, NULL);
    symbols->dwarf = symbols->elf ? dwarf_begin_elf(symbols->elf, DWARF_C_READ, NULL) : NULL;
    symbols->functions = g_array_new(FALSE, FALSE, sizeof(code_range));
    symbols->symbols = g_array_new(FALSE, FALSE, sizeof(code_range));
    Dwarf_Die root;
    for (Dwarf_CU *unit = NULL; dwarf_get_units(symbols->dwarf, unit, &unit, NULL, NULL, &root, NULL) == 0;)
        dwarf_getfuncs(&root, add_function, symbols->functions, 0);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(symbols->elf, section));)
        add_symbols(symbols, section);
    g_array_sort(symbols->functions, compare_starts);
    g_array_sort(symbols->symbols, compare_starts);
    return symbols;
}

void sl_symbols_close(sl_symbols *symbols)
{
    g_array_unref(symbols->functions);
    g_array_unref(symbols->symbols);
    dwarf_end(symbols->dwarf);
    elf_end(symbols->elf);
    if (symbols->file >= 0)
        close(symbols->file);
    g_free(symbols);
}

bool sl_symbols_have_lines(const sl_symbols *symbols)
{
    return symbols->functions->len > 0;
}

static const code_range *find_range(const GArray *ranges, uint64_t address)
{
    guint low = 0, high = ranges->len;
    while (low < high) {
        const guint middle = low + (high - low) / 2;
        if (g_array_index(ranges, code_range, middle).start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    const code_range *const last = low > 0 ? &g_array_index(ranges, code_range, low - 1) : NULL;
    return last && address < last->end ? last : NULL;
}

/* These read an attribute from an entry, or from the declaration that the entry refers to. */
static const char *text_attribute(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(entry, name, &attribute));
}

static unsigned number_attribute(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr_integrate(entry, name, &attribute), &number);
    return (unsigned)number;
}

static bool follow_attribute(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(entry, name, &attribute), entry) != NULL;
}

/* Returns the name of a method's class, which is what its `this` points to, or NULL for a free function. */
static const char *find_class_name(Dwarf_Die entry)
{
    if (!follow_attribute(&entry, DW_AT_object_pointer))
        return NULL;
    do {
        if (!follow_attribute(&entry, DW_AT_type))
            return NULL;
    } while (dwarf_tag(&entry) == DW_TAG_const_type || dwarf_tag(&entry) == DW_TAG_pointer_type);
    return dwarf_diename(&entry);
}

/* GCC records no mangled name for a function that only one source file can call, such as a container's method
 * on a local type. The name is then put together, with "std::" if the function is in the C++ library. */
static const char *name_function(Dwarf_Die *function)
{
    const char *const mangled = text_attribute(function, DW_AT_linkage_name);
    if (mangled)
        return g_intern_string(mangled);
    const char *const name = text_attribute(function, DW_AT_name), *const owner = find_class_name(*function);
    if (g_strcmp0(name, "operator()") == 0 && (!owner || *owner == '<'))
        return g_intern_string("lambda");
    const char *const file = dwarf_decl_file(function);
    return sl_intern_printf("%s%s%s%s", file && strstr(file, "/include/c++/") ? "std::" : "",
                            owner ? owner : "", owner ? "::" : "", name ? name : "");
}

/* Lambdas and the functions that initialise globals are marked as artificial too, but hold the user's code.
 */
static bool is_generated(Dwarf_Die *function)
{
    const char *const name = text_attribute(function, DW_AT_name);
    return dwarf_hasattr_integrate(function, DW_AT_artificial) && name && *name != '_' &&
           !g_str_has_prefix(name, "operator()");
}

/* Finds the function inlined into `scope` that holds the address, if there is one. Every block is searched,
 * because with -flto a block's own addresses may leave out those of a function within it. */
static bool find_inlined_function(Dwarf_Die *scope, uint64_t address, Dwarf_Die *found)
{
    Dwarf_Die child;
    for (int ended = dwarf_child(scope, &child); !ended; ended = dwarf_siblingof(&child, &child)) {
        if (dwarf_tag(&child) == DW_TAG_inlined_subroutine && dwarf_haspc(&child, address) == 1) {
            *found = child;
            return true;
        }
        if (dwarf_tag(&child) == DW_TAG_lexical_block && find_inlined_function(&child, address, found))
            return true;
    }
    return false;
}

/* Line 0 means that the compiler merged the code of several lines. The function's first line then stands in.
 */
static void add_frame(GArray *frames, Dwarf_Die *function, Dwarf_Die *unit, const char *file, unsigned line)
{
    if (!file || line == 0) {
        file = dwarf_decl_file(function);
        line = number_attribute(function, DW_AT_decl_line);
    }
    const char *const folder = text_attribute(unit, DW_AT_comp_dir);
    Dwarf_Addr base, entry = 0, end;
    if (dwarf_entrypc(function, &entry) != 0)
        dwarf_ranges(function, 0, &base, &entry, &end);
    const sl_frame frame = {.entry = entry,
                            .function = name_function(function),
                            .file = file && *file != '/' && folder ? sl_intern_printf("%s/%s", folder, file)
                                                                   : g_intern_string(file),
                            .line = line,
                            .is_generated = is_generated(function),
                            .inlining =
                                dwarf_tag(function) == DW_TAG_inlined_subroutine ? function->addr : NULL};
    g_array_prepend_val(frames, frame);
}

/* An inlined function's entry says from which line it was called, and that is the line of the frame outside
 * it. The innermost frame's line comes from the table of lines. */
static void add_debug_frames(GArray *frames, Dwarf_Die function, uint64_t address)
{
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    dwarf_getsrcfiles(dwarf_diecu(&function, &unit, NULL, NULL), &files, NULL);
    for (Dwarf_Die inlined; find_inlined_function(&function, address, &inlined); function = inlined)
        add_frame(frames, &function, &unit,
                  dwarf_filesrc(files, number_attribute(&inlined, DW_AT_call_file), NULL, NULL),
                  number_attribute(&inlined, DW_AT_call_line));
    Dwarf_Line *const row = dwarf_getsrc_die(&unit, address);
    int line = 0;
    dwarf_lineno(row, &line);
    add_frame(frames, &function, &unit, dwarf_linesrc(row, NULL, NULL), (unsigned)line);
}

GArray *sl_symbols_find_frames(const sl_symbols *symbols, uint64_t address)
{
    GArray *const frames = g_array_new(FALSE, FALSE, sizeof(sl_frame));
    const code_range *const function = find_range(symbols->functions, address);
    const code_range *const symbol = find_range(symbols->symbols, address);
    if (function)
        add_debug_frames(frames, function->function, address);
    else if (symbol)
        g_array_append_vals(frames, &(sl_frame){.function = g_intern_string(symbol->name)}, 1);
    return frames;
}
