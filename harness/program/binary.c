/* Reads ELF headers, symbol tables and embedded text, to tell what kind of compiled file something is and
 * whether it uses std::string. */
#include "program/binary.h"

#include <elf.h>

#include "base/file.h"
#include "base/text.h"

sl_binary_kind sl_binary_kind_of(const char *path)
{
    union {
        Elf64_Ehdr elf;
        char text[sizeof(Elf64_Ehdr) + 1];
    } start = {.text = ""};
    /* Opening a named pipe would wait for a writer. */
    g_autoptr(FILE) file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!file || fread(start.text, 1, sizeof start.elf, file) == 0)
        return SL_NOT_COMPILED;
    if (g_str_has_prefix(start.text, ELFMAG))
        return start.elf.e_type == ET_REL ? SL_OBJECT : SL_LINKED;
    /* These bytes start an archive, LLVM's bitcode, and GCC's and Clang's precompiled headers. */
    const char *const signatures = "^(!<(arch|thin)>\\n|BC\\xc0\\xde|gpch|CPCH)";
    return sl_matches_regex(signatures, start.text) ? SL_OBJECT : SL_NOT_COMPILED;
}

static bool file_contains(const char *path, const char *text)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const size_t size = file ? g_mapped_file_get_length(file) : 0;
    return size > 0 && memmem(g_mapped_file_get_contents(file), size, text, strlen(text));
}

/* "basic_string" appears in mangled names and, even if all calls were inlined, in the text of exceptions. */
bool sl_binary_uses_standard_string(const char *path)
{
    return file_contains(path, "basic_string") || file_contains(path, "_ZNSs");
}

bool sl_binary_is_switched(const char *path)
{
    return file_contains(path, "sl_switch_mark");
}

bool sl_binary_keeps_standard_string(const char *path)
{
    return sl_binary_uses_standard_string(path) && !sl_binary_is_switched(path);
}

/* These are the mark of Go's linker and two allocators' messages, which stay when a file is stripped. */
bool sl_binary_has_own_heap(const char *path)
{
    return file_contains(path, "\xff Go buildinf:") || file_contains(path, "<jemalloc>: ") ||
           file_contains(path, "mimalloc: ");
}

/* Copies the record at `offset`, unless the file is too short to hold it. */
static bool read_at(GMappedFile *file, uint64_t offset, void *record, size_t size)
{
    const size_t len = g_mapped_file_get_length(file);
    if (offset > len || size > len - offset)
        return false;
    memcpy(record, g_mapped_file_get_contents(file) + offset, size);
    return true;
}

static void add_source_file_names(GPtrArray *names, GMappedFile *file, Elf64_Shdr symbols, Elf64_Shdr texts)
{
    const size_t len = g_mapped_file_get_length(file);
    Elf64_Sym symbol;
    for (uint64_t at = 0;
         at < symbols.sh_size && read_at(file, symbols.sh_offset + at, &symbol, sizeof symbol);
         at += sizeof symbol) {
        const uint64_t offset = texts.sh_offset + symbol.st_name;
        if (ELF64_ST_TYPE(symbol.st_info) != STT_FILE || offset >= len)
            continue;
        g_autofree char *name =
            g_strndup(g_mapped_file_get_contents(file) + offset, MIN(len - offset, PATH_MAX));
        g_ptr_array_add(names, g_path_get_basename(name));
    }
}

GPtrArray *sl_binary_sources(const char *path)
{
    GPtrArray *const names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    Elf64_Ehdr elf;
    if (!file || !read_at(file, 0, &elf, sizeof elf) || elf.e_ident[EI_CLASS] != ELFCLASS64)
        return names;
    Elf64_Shdr section, texts;
    for (size_t i = 0;
         i < elf.e_shnum && read_at(file, elf.e_shoff + i * sizeof section, &section, sizeof section); i++)
        if (section.sh_type == SHT_SYMTAB &&
            read_at(file, elf.e_shoff + section.sh_link * sizeof texts, &texts, sizeof texts))
            add_source_file_names(names, file, section, texts);
    return names;
}
