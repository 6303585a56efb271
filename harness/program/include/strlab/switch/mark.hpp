/* Leaves a marker in every file that is compiled with a replacement for std::string. `strlab try` looks for
 * the marker, to find code that kept the standard string. This header includes nothing, and suits any version
 * of C++. */
extern "C" {
__attribute__((weak, visibility("hidden"))) extern const char sl_switch_mark[] = "sl_switch_mark";
}

/* The reference keeps the mark from being optimised away, or dropped by the linker. */
__attribute__((constructor)) static void sl_keep_switch_mark()
{
    __asm__ volatile("" : : "r"(sl_switch_mark));
}
