/* Leaves a mark in every file that is compiled with the switch. `strlab try` looks for it in objects and
 * programs, to find code that the switch did not reach. It includes nothing, and suits any version of C++. */
extern "C" {
__attribute__((weak, visibility("hidden"))) extern const char sl_switch_mark[] = "sl_switch_mark";
}

/* The reference keeps the mark from being optimised away, or dropped by the linker. */
__attribute__((constructor)) static void sl_keep_switch_mark()
{
    __asm__ volatile("" : : "r"(sl_switch_mark));
}
