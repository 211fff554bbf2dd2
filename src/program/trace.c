/* Linked into the traced build of a subject. It counts the blocks that are entered, keeps the
   nearest unequal operands of each comparison, and writes both to standard error at the end. */
#include <signal.h>
#include <stdint.h>
#include <sys/time.h>
#include <unistd.h>

enum { SLOTS = 1 << 14, MOST = 6000, UNEQUAL = 1, EQUAL = 2 };

/* For a block, `count` counts. For a comparison, it has a bit for each way that it came out. */
static struct entry { uint64_t place, count; int64_t left, right; } entries[MOST + 1];
static uint16_t slots[SLOTS], used;

#define HERE ((uint64_t)(uintptr_t)__builtin_return_address(0))

static struct entry *at(uint64_t place) {
    unsigned slot = place * 0x9e3779b97f4a7c15u >> 50;
    for (; slots[slot]; slot = (slot + 1) % SLOTS)
        if (entries[slots[slot] - 1].place == place) return &entries[slots[slot] - 1];
    unsigned index = used;
    if (index >= MOST) return &entries[MOST];
    used = slots[slot] = index + 1;
    entries[index].place = place;
    return &entries[index];
}

static uint64_t gap(int64_t a, int64_t b) {
    return a < b ? (uint64_t)b - a : (uint64_t)a - b;
}

static void compare(uint64_t place, int64_t left, int64_t right) {
    struct entry *entry = at(place);
    if (left != right && (!(entry->count & UNEQUAL) || gap(left, right) < gap(entry->left, entry->right)))
        entry->left = left, entry->right = right;
    entry->count |= left == right ? EQUAL : UNEQUAL;
}

void __sanitizer_cov_trace_pc(void) { at(HERE)->count++; }

#define COMPARISONS(bytes, type)                                                          \
    void __sanitizer_cov_trace_cmp##bytes(type a, type b) { compare(HERE, a, b); }        \
    void __sanitizer_cov_trace_const_cmp##bytes(type a, type b) { compare(HERE, a, b); }
COMPARISONS(1, uint8_t)
COMPARISONS(2, uint16_t)
COMPARISONS(4, int32_t)
COMPARISONS(8, int64_t)
void __sanitizer_cov_trace_cmpf(float a, float b) { (void)a, (void)b; }
void __sanitizer_cov_trace_cmpd(double a, double b) { (void)a, (void)b; }

/* Each case is a comparison of its own, told apart by the top bits of the place. */
void __sanitizer_cov_trace_switch(int64_t value, int64_t *cases) {
    for (int64_t index = 0; index < cases[0] && index < 32; index++)
        compare(HERE | (uint64_t)index << 56, value, cases[2 + index]);
}

static uint64_t is_whole = 1;

/* The entries, and then their number, whether they are of the whole run, and a mark. */
__attribute__((destructor)) static void report(void) {
    uint64_t tail[3] = {used, is_whole, 0x6465636b63686b21u};
    if (write(2, entries, tail[0] * sizeof *entries) < 0 || write(2, tail, sizeof tail) < 0) return;
}

static void give_up(int signal) {
    (void)signal;
    is_whole = 0;
    report();
    _exit(0);
}

/* This build is slow. Of a large input, the start of the trace has to do. */
__attribute__((constructor)) static void start(void) {
    struct itimerval limit = {{0, 0}, {0, 300000}};
    signal(SIGPROF, give_up);
    setitimer(ITIMER_PROF, &limit, 0);
}
