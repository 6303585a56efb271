/* Reads /proc and /sys to choose the CPUs that a run measures on, to find its container's limits, and to
 * describe the processor and kernel for the results. */
#include "os/machine.h"

#include <fcntl.h>
#include <gnu/libc-version.h>
#include <math.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/json.h"
#include "base/names.h"

#define DEVICES "/sys/devices"

/* Returns the text of a file without the white space around it, or NULL if it cannot be read. */
static char *read_text(const char *folder, const char *file)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : NULL;
}

/* Parses a cgroup limit. Returns INFINITY for "max", "-1" and NULL, which all mean that there is none. */
static double parse_limit(const char *text)
{
    const double limit = text ? g_ascii_strtod(text, NULL) : 0;
    return limit > 0 ? limit : INFINITY;
}

static double read_limit(const char *folder, const char *file)
{
    g_autofree char *text = read_text(folder, file);
    return parse_limit(text);
}

/* Lowers `limits` to those of the cgroup in `folder`, of version 1 or 2. A CPU limit is a quota divided by
 * a period. If both are missing, the division gives NAN, which fmin ignores. */
static void apply_cgroup_limits(sl_container_limits *limits, const char *folder)
{
    g_autofree char *quota = read_text(folder, "cpu.max");
    limits->cpus = fmin(limits->cpus, parse_limit(quota) / parse_limit(quota ? strchr(quota, ' ') : NULL));
    limits->cpus =
        fmin(limits->cpus, read_limit(folder, "cpu.cfs_quota_us") / read_limit(folder, "cpu.cfs_period_us"));
    limits->memory = fmin(limits->memory, read_limit(folder, "memory.max"));
    limits->memory = fmin(limits->memory, read_limit(folder, "memory.limit_in_bytes"));
}

sl_container_limits sl_read_container_limits(const char *membership, const char *root)
{
    sl_container_limits limits = {INFINITY, INFINITY};
    g_auto(GStrv) lines = g_strsplit(membership, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) < 3)
            continue;
        /* A line is "ID:CONTROLLERS:PATH". Parents limit a cgroup too, so "/a/b" reads /a/b, /a and /. */
        for (char *end = fields[2] + strlen(fields[2]); end; end = strrchr(fields[2], '/')) {
            *end = '\0';
            g_autofree char *folder = g_build_filename(root, fields[1], fields[2], NULL);
            apply_cgroup_limits(&limits, folder);
        }
    }
    return limits;
}

static char *cpu_folder(const char *devices, int cpu)
{
    return g_strdup_printf("%s/system/cpu/cpu%d", devices, cpu);
}

/* Lists the CPUs that this process may use, starting at `first`. A first pass takes one hardware thread of
 * each core, and a second pass takes the remaining threads. */
static void list_allowed_cpus(sl_machine *machine, int first)
{
    machine->cpu_count = 0;
    cpu_set_t left;
    CPU_ZERO(&left);
    sched_getaffinity(0, sizeof left, &left);
    g_autoptr(GPtrArray) cores = g_ptr_array_new();
    for (int step = 0; step < 2 * CPU_SETSIZE && machine->cpu_count < SL_MAX_THREADS; step++) {
        const int cpu = (first + step) % CPU_SETSIZE;
        if (!CPU_ISSET((size_t)cpu, &left))
            continue;
        g_autofree char *folder = cpu_folder(DEVICES, cpu);
        g_autofree char *core = read_text(folder, "topology/thread_siblings_list");
        if (step < CPU_SETSIZE && core && sl_names_have(cores, core))
            continue;
        sl_names_add(cores, core ? core : "");
        CPU_CLR((size_t)cpu, &left);
        machine->cpus[machine->cpu_count++] = (uint16_t)cpu;
    }
}

/* Returns whether a list of CPUs in the kernel's form, such as "0-7,16", includes `cpu`. */
static bool cpu_list_includes(const char *list, int cpu)
{
    g_auto(GStrv) ranges = g_strsplit(list, ",", -1);
    for (char **range = ranges; *range; range++) {
        char *end = NULL;
        const long first = strtol(*range, &end, 10), last = *end == '-' ? strtol(end + 1, NULL, 10) : first;
        if (first <= cpu && cpu <= last)
            return true;
    }
    return false;
}

static char *read_cpu_capacity(const char *devices, int cpu)
{
    g_autofree char *folder = cpu_folder(devices, cpu);
    return read_text(folder, "cpu_capacity");
}

/* On Intel, Linux lists the CPUs of each type. On Arm it gives each CPU a capacity: 1024 is the fastest. */
char *sl_read_core_type(const char *devices, int cpu)
{
    g_autofree char *large = read_text(devices, "cpu_core/cpus"),
                    *small = read_text(devices, "cpu_atom/cpus");
    if (large && small)
        return g_strdup(cpu_list_includes(large, cpu) ? "performance" : "efficiency");
    g_autofree char *own = read_cpu_capacity(devices, cpu);
    for (int other = 0; own && other < CPU_SETSIZE; other++) {
        g_autofree char *capacity = read_cpu_capacity(devices, other);
        if (capacity && !g_str_equal(capacity, own))
            return g_strdup_printf("capacity %s of 1024", own);
    }
    return NULL;
}

/* The claim is a lock on the CPU's folder in /sys, which every user may open. The kernel releases the lock
 * when the process ends. */
int sl_claim_free_cpu(const char *devices, const sl_machine *machine)
{
    static int lock = -1;
    g_autofree char *wanted_type = sl_read_core_type(devices, machine->cpus[0]);
    for (unsigned i = 0; i < machine->cpu_count; i++) {
        g_autofree char *type = sl_read_core_type(devices, machine->cpus[i]);
        g_autofree char *folder = cpu_folder(devices, machine->cpus[i]);
        if (lock >= 0)
            close(lock);
        lock = g_strcmp0(type, wanted_type) == 0 ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
        if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
            return machine->cpus[i];
    }
    return machine->cpus[0];
}

/* Returns the value of the first line "KEY : VALUE" in text from /proc/cpuinfo, or NULL. */
static char *cpuinfo_value(const char *text, const char *key)
{
    g_autofree char *pattern = g_strdup_printf("(?m)^%s[ \t]*:[ \t]*(.+)$", key);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, text, G_REGEX_RAW, 0);
    return g_strv_length(parts) > 1 ? g_strdup(parts[1]) : NULL;
}

/* Names an AArch64 CPU from its paragraph of /proc/cpuinfo, which gives only an implementer's number and a
 * part number. Returns NULL on other architectures. */
static char *name_aarch64_cpu(const char *paragraph)
{
    static const char *const known[][3] = {
        {"0x41", "0xd03", "Arm Cortex-A53"},  {"0x41", "0xd05", "Arm Cortex-A55"},
        {"0x41", "0xd08", "Arm Cortex-A72"},  {"0x41", "0xd0b", "Arm Cortex-A76"},
        {"0x41", "0xd0c", "Arm Neoverse N1"}, {"0x41", "0xd40", "Arm Neoverse V1"},
        {"0x41", "0xd49", "Arm Neoverse N2"}, {"0x41", "0xd4f", "Arm Neoverse V2"},
        {"0x46", "0x001", "Fujitsu A64FX"},
    };
    g_autofree char *implementer = cpuinfo_value(paragraph, "CPU implementer");
    g_autofree char *part = cpuinfo_value(paragraph, "CPU part");
    if (!implementer || !part)
        return NULL;
    const char *name = "AArch64";
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (g_str_equal(known[i][0], implementer) && g_str_equal(known[i][1], part))
            name = known[i][2];
    return g_strdup_printf("%s (implementer %s, part %s)", name, implementer, part);
}

char *sl_read_cpu_model(const char *cpuinfo, int cpu)
{
    g_autofree char *heading = g_strdup_printf("processor\t: %d\n", cpu);
    const char *const own = strstr(cpuinfo, heading);
    const char *const paragraph = own ? own : cpuinfo; /* a container may renumber the CPUs */
    char *model = name_aarch64_cpu(paragraph);
    model = model ? model : cpuinfo_value(paragraph, "model name");
    return model ? model : g_strdup("unknown");
}

static char *read_first_cpu_model(const sl_machine *machine)
{
    g_autofree char *cpuinfo = read_text("/proc", "cpuinfo");
    return sl_read_cpu_model(cpuinfo ? cpuinfo : "", machine->cpus[0]);
}

static char *describe_kernel(void)
{
    struct utsname system;
    uname(&system);
    return g_strdup_printf("%s %s %s", system.sysname, system.release, system.machine);
}

sl_machine sl_this_machine(void)
{
    sl_machine machine = {0};
    list_allowed_cpus(&machine, MAX(sched_getcpu(), 0));
    list_allowed_cpus(&machine, sl_claim_free_cpu(DEVICES, &machine));
    g_autofree char *membership = read_text("/proc/self", "cgroup");
    const sl_container_limits limits =
        sl_read_container_limits(membership ? membership : "", "/sys/fs/cgroup");
    machine.cpu_count = (unsigned)fmax(1, fmin(machine.cpu_count, limits.cpus));
    machine.memory = (uint64_t)fmin((double)sysconf(_SC_PHYS_PAGES) * (double)getpagesize(), limits.memory);

    g_autofree char *model = read_first_cpu_model(&machine);
    g_autofree char *kernel = describe_kernel();
    g_autofree char *name = g_utf8_make_valid(g_get_host_name(), -1);
    g_autofree char *core_type = sl_read_core_type(DEVICES, machine.cpus[0]);
    g_autofree char *kind = g_strconcat(model, core_type, NULL);
    g_autofree char *host =
        g_strdup_printf("%s-%04x", name, (g_str_hash(kind) ^ g_str_hash(kernel)) & 0xffff);
    machine.host = g_intern_string(host);
    return machine;
}

json_t *sl_describe_machine(const sl_machine *machine)
{
    g_autofree char *model = read_first_cpu_model(machine);
    g_autofree char *kernel = describe_kernel();
    g_autofree char *folder = cpu_folder(DEVICES, machine->cpus[0]);
    g_autofree char *governor = read_text(folder, "cpufreq/scaling_governor");
    g_autofree char *libc = g_strconcat("glibc ", gnu_get_libc_version(), NULL);
    g_autofree char *core_type = sl_read_core_type(DEVICES, machine->cpus[0]);
    return json_pack("{so so so si sI ss so}", "cpu", sl_json_text(model), "core_type",
                     sl_json_text(core_type), "kernel", sl_json_text(kernel), "cpus", (int)machine->cpu_count,
                     "memory_bytes", (json_int_t)machine->memory, "libc", libc, "governor",
                     sl_json_text(governor));
}
