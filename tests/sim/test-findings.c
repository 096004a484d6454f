/* Each kind of finding, and sound kernels that come close to it. */
#include "verdicts.h"

/* clang-format off */
static const Case races[] = {
    {"update", KERNEL("global int *out", "out[3] += 1;"),
     "race-between-groups 2 out; race-within-group 2 out", "atomic_add()"},
    {"update-on-two-lines", KERNEL("global int *out", "if (me) return; int seen = out[0];\n out[0] = seen + 1;"),
     "race-between-groups 2,3 out",
     "Work-item 0 of group 0 writes out[0] on line 3. Work-item 0 of group 1 reads out[0] on line 2."},
    {"in-place", KERNEL("global int *a", "int next = a[i + 1];" GLOBAL_FENCE "\n a[i] = next;"),
     "race-between-groups 2,3 a", "second buffer"},
    {"no-barrier", KERNEL("global int *out, local int *s", "s[me] = 0;" LOCAL_FENCE "s[me] = i;\n out[i] = s[3 - me];"),
     "race-within-group 2,3 s", "barrier(CLK_LOCAL_MEM_FENCE) between lines 2 and 3"},
    {"local-fence-on-global", KERNEL("global int *a, global int *out", "a[i] = 1;\n" LOCAL_FENCE "\n out[i] = a[i ^ 1];"),
     "race-within-group 2,4 a", "Add CLK_GLOBAL_MEM_FENCE to the barrier on line 3"},
    {"global-fence-on-local", KERNEL("global int *out, local int *s", "s[me] = 1;\n" GLOBAL_FENCE "\n out[i] = s[me ^ 1];"),
     "race-within-group 2,4 s", "Add CLK_LOCAL_MEM_FENCE"},
    {"fence-is-no-barrier", KERNEL("global int *a", "a[i] = 9; mem_fence(CLK_GLOBAL_MEM_FENCE);\n a[32 + i] = a[i ^ 1];"),
     "race-within-group 2,3 a"},
    {"own-read-hides-nothing", KERNEL("global int *a", "int x = a[i / 4]; \n if (me == 3) a[i / 4] = x + 1;"),
     "race-within-group 2,3 a"},
    {"read-in-an-earlier-group", KERNEL("global int *a", "int x = a[0];" GLOBAL_FENCE "\n if (i == 7) a[0] = x + 1;"),
     "race-between-groups 2,3 a"},
    {"update-of-a-float", KERNEL("global float *out", "out[3] += 1;"), "race-between-groups 2 out; race-within-group 2 out", "no atomic addition of floats"},
    {"update-of-a-member", "typedef struct { int n; short s; long l; } S;" KERNEL("global S *out", "if (!me) out[1].l += 1;"), "race-between-groups 2 out", "atom_add()"},
    {"update-of-a-byte", KERNEL("global uchar *out", "if (!me) out[1]++;"), "race-between-groups 2 out", "No atomic function takes"},
    {"largest", KERNEL("global int *out", "if (!me && i + 1 > out[0])\n out[0] = i + 1;"), "race-between-groups 2,3 out", "atomic_max()"},
    {"next-turn", KERNEL("global int *out, local int *s", "for (int n = 0; n < 2; n++) { s[me] = n;" LOCAL_FENCE "\n out[i] += s[3 - me]; }"),
     "race-within-group 2,3 s", "at the end of the turn, after line 3"},
    {"atomic-and-plain", KERNEL("global int *out, local int *s", "if (!me) *s = 0;" LOCAL_FENCE "atomic_inc(s);\n out[i] = *s;"),
     "race-within-group 2,3 s", "only beside other atomics"},
    {"atomics-order-nothing", KERNEL("global int *a, global int *out",
     "if (me) return; a[i] = 7;\n if (atomic_inc(out) == 1) out[1] = a[0] + a[4];"),
     "race-between-groups 2,3 a"},
    {"only-in-another-order", KERNEL("global int *a, global int *out",
     "if (me == 0 && atomic_inc(out) != i / 4)\n a[0] = i;"), "race-between-groups 3 a"},
    {"atomics-of-two-widths", KERNEL("global long *a", "if (i == 0) atom_inc(a);\n if (i == 4) atomic_inc((global int *)a + 1);"),
     "race-between-groups 2,3 a", "different widths"},
    {"own-width-hides-nothing", KERNEL("global long *a", "if (i == 0) atom_inc(a);\n if (i < 2) atomic_inc((global int *)a);"),
     "race-within-group 2,3 a", "one width"},
    {"bytes-of-a-word", KERNEL("global int *a", "if (i == 0) a[1] = -1;\n if (i == 1) ((global char *)a)[6] = 1;"),
     "race-within-group 2,3 a"},
    {"struct-copy", "typedef struct { int x, y; } P;" KERNEL("global P *a", "if (i == 0) a[2] = a[3];\n if (i == 4) a[3].y = 0;"),
     "race-between-groups 2,3 a", "a[3].y"},
    {"lane", KERNEL("global float4 *a", "if (i == 0) a[1].zw = 0;\n if (i == 1) a[2].x = a[1].w;"),
     "race-within-group 2,3 a", "a[1].w"},
    {"several-lanes", KERNEL("global int4 *a", "if (i == 0) a[1].xy = 0;\n if (i == 1) a[1].w = 1;"),
     "race-within-group 2,3 a", "reads the whole vector"},
    {"swap-without-retry", KERNEL("global int *a", "int old = *a; if (i < 2) atomic_cmpxchg(a, old, old + 1);"),
     "race-between-groups 2 a; race-within-group 2 a", "repeat both in a loop"},
    {"ticket-as-index", KERNEL("global int *out, global int *a", "a[atomic_inc(out)] = 5; a[i]++;"),
     "race-between-groups 2 a"},
    {"helper", "void put(global int *p, int v) { *p = v; }\n" KERNEL("global int *out", "if (me == 0) put(out, i);"),
     "race-between-groups 1 out"},
    {"chosen-pointer", KERNEL("global int *a, global int *out", "global int *both[] = {a, out}; if (!me) *both[1] = i;"),
     "race-between-groups 2 out"},
    {"generic-pointer", "void put(int *p, int v) { *p = v; } /* CL2.0 */" KERNEL("local int *s", "int x; put(&x, 1);\n put(s, me);"),
     "race-within-group 1 s"},
    {"collective-is-no-fence", "/* CL2.0 */" KERNEL("global int *a", "a[i] = 0;\n a[i ^ 1] += work_group_any(1);"),
     "race-within-group 2,3 a"},
    {"copy-not-awaited", KERNEL("global int *a, global int *out, local int *s",
     "event_t e = async_work_group_copy(s, a, 4, 0);\n out[i] = s[me]; wait_group_events(1, &e);"),
     "race-within-group 2,3 s", "wait_group_events()"},
    {"copy-too-early", KERNEL("global int *out, local int *s",
     "s[me] = i;\n event_t e = async_work_group_copy(out + i / 4 * 4, s, 4, 0); wait_group_events(1, &e);"),
     "race-within-group 2,3 s", "asynchronous copy of group 0 reads s[0]"},
    {"equal-then-different", KERNEL("global int *out", "if (!me) out[0] = 1;\n if (i == 4) out[0] = 2;"),
     "race-between-groups 2,3 out"},
    {"failed-swap-and-store", KERNEL("global int *a", "if (i == 0) atomic_cmpxchg(a, 9, 1);\n if (i == 1) a[0] = 1;"), "race-within-group 2,3 a"},
    {"guess-of-another-array", KERNEL("global int *a, global int *out", "if (!me) atomic_cmpxchg(out, a[0], 1);\n if (!me) atomic_inc(a);"),
     "race-between-groups 2,3 a"},
    {NULL},
};

static const Case divergences[] = {
    {"in-a-branch", KERNEL("", "if (me < 2)\n" LOCAL_FENCE), "barrier-divergence 3", "Work-item 2 ends without reaching it"},
    {"two-barriers", KERNEL("", "if (me) " LOCAL_FENCE "\n else " LOCAL_FENCE), "barrier-divergence 2,3"},
    {"two-calls", "void meet(void) {" LOCAL_FENCE "}\n" KERNEL("", "if (me) meet(); else meet();"), "barrier-divergence 1"},
    {"trip-counts", KERNEL("", "for (int n = 0; n < me; n++)" LOCAL_FENCE), "barrier-divergence 2"},
    {"other-turn", KERNEL("", "for (int n = 0; n < 4; n++) if (n == me)" LOCAL_FENCE), "barrier-divergence 2", "another turn"},
    {"collective", "/* CL3.0 */" KERNEL("global int *out", "if (me) out[i] = work_group_reduce_add(1);"), "barrier-divergence 2"},
    {"unequal-flags", KERNEL("", "barrier(me ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);"), "barrier-divergence 2", "different flags"},
    {"unequal-broadcasts", KERNEL("global int *out", "out[i] = work_group_broadcast(i, me);"), "barrier-divergence 2", "different work-items"},
    {"unequal-waits", KERNEL("global int *a, local int *s", "event_t e[] = {async_work_group_copy(s, a, 1, 0), async_work_group_copy(s + 1, a, 1, 0)};\n"
     "wait_group_events(1, e + me % 2); wait_group_events(1, e + 1);"), "barrier-divergence 3", "different events"},
    {"unequal-copies", KERNEL("global int *a, local int *s", "event_t e = async_work_group_copy(s + me, a, 1, 0);\n wait_group_events(1, &e);"),
     "barrier-divergence 2", "different arguments"},
    {NULL},
};

static const Case bounds[] = {
    {"past-the-end", KERNEL("global int *a", "a[57 + i] = 0;"), "out-of-bounds 2 a", "writes a[64] on line 2. There is room for 64"},
    {"before-the-start", KERNEL("global int *a, global int *out", "out[i] = a[i - 1];"), "out-of-bounds 2 a", "a[-1]"},
    {"far-away", KERNEL("global int *a, global int *out", "out[i] = a[(uint)(i - 1)];"), "out-of-bounds 2 a", "a[4294967295]"},
    {"local", KERNEL("", "local int s[3]; s[me] = 0;"), "out-of-bounds 2 s"},
    {"private-constant-index", KERNEL("", "int t[3]; t[3] = 1;"), "out-of-bounds 2 t"},
    {"constant", "constant int table[] = {1, 2, 3};" KERNEL("global int *out", "out[i] = table[me];"), "out-of-bounds 2 table"},
    {"row", KERNEL("", "local int s[4][3]; s[0][me] = 0;"), "out-of-bounds 2 s", "index 3"},
    {"constant-past-its-row", KERNEL("global int *out", "local int s[2][4]; s[0][me] = s[1][me] = 1;" LOCAL_FENCE "\n out[i] = s[0][4];"), "out-of-bounds 3 s", "index 4"},
    {"constant-before-its-row", "constant int t[2][2] = {{1, 2}, {3, 4}};" KERNEL("global int *out", "out[i] = t[1][-1];"), "out-of-bounds 2 t", "index -1"},
    {"private-lane", KERNEL("global int *out", "int2 v = i; out[i] = v[me];"), "out-of-bounds 2", "length is 2"},
    {"shared-lane", KERNEL("global int2 *a", "a[2 * i][me] = 0;"), "out-of-bounds 2 a", "length is 2"},
    {"atomic-past-its-row", KERNEL("", "local int s[4][3]; atomic_xchg(&s[0][me], 1);"), "out-of-bounds 2 s", "index 3"},
    {"struct-past-its-row", "typedef struct { int x, y; } P;" KERNEL("", "local P s[4][3]; s[0][me] = (P){1, 2};"), "out-of-bounds 2 s", "index 3"},
    {"padded-element", KERNEL("global float3 *a", "a[57 + i] = 0;"), "out-of-bounds 2 a", "given 1024 bytes, and the kernel’s element takes 16 with its padding"},
    {"local-in-bytes", KERNEL("local int *s", "s[61 + me] = 0;"), "out-of-bounds 2 s", "given 256 bytes"},
    {"member", "typedef struct { int2 t[3][2]; int rest[9]; } S;" KERNEL("global S *a", "a[i].t[me][1].x = 0;"), "out-of-bounds 2 a", "index 3"},
    {"vload", KERNEL("global int *a, global int3 *out", "out[i] = vload3(21, a);"), "out-of-bounds 2 a", "a[64]"},
    {"atomic", KERNEL("global int *a", "atomic_inc(a + 64);"), "out-of-bounds 2 a"},
    {"struct", "typedef struct { int x, y; } P;" KERNEL("global P *a", "P p = a[64];"), "out-of-bounds 2 a"},
    {"endless-copy", KERNEL("global int *a, local int *s", "event_t e = async_work_group_copy(s, a, -1, 0); wait_group_events(1, &e);"), "out-of-bounds 2 a; out-of-bounds 2 s"},
    {NULL},
};

static const Case unset_values[] = {
    {"returned-pointer", "int *f(int v) { int x = v; return &x; }" KERNEL("global int *out", "out[i] = *f(i);"), "uninitialized-read 2 x", "when it returns"},
    {"pointer-left-behind", "void f(int **p, int v) { int t[2] = {v, v}; *p = t; }" KERNEL("global int *out", "int *p; f(&p, i); out[i] = p[me & 1];"), "uninitialized-read 2 t", "when it returns"},
    {"global", KERNEL("global int *unset", "unset[i] += 1;"), "uninitialized-read 2 unset", "Fill the buffer"},
    {"local-of-the-group-before", KERNEL("global int *out, local int *s", "if (i < 4) s[me] = 1;\n out[i] = s[me];"),
     "uninitialized-read 3 s", "of group 1 reads s[0]"},
    {"atomic", KERNEL("local int *s", "atomic_inc(s);"), "uninitialized-read 2 s"},
    {"variable", KERNEL("global int *out", "int sum;\n for (int n = 0; n < 3; n++) sum += n;\n out[i] = sum;"),
     "uninitialized-read 3 sum", "“sum”"},
    {"on-one-path", KERNEL("global long *out", "long x; if (me) x = 1; long y = x;\n out[i] = y;"), "uninitialized-read 3 x"},
    {"in-a-branch", KERNEL("global int *out", "bool found; if (me) found = true;\n if (found) out[i] = 1;"), "uninitialized-read 3 found"},
    {"each-turn", KERNEL("global int *out", "for (int n = 0; n < 2; n++) { int x; if (n == 0) x = 1;\n out[i] = x; }"), "uninitialized-read 3 x"},
    {"pointer", KERNEL("", "global int *p;\n *p = 1;"), "uninitialized-read 3 p; invalid-access 3"},
    {"array", KERNEL("global int *out", "int t[4]; t[0] = t[1] = t[2] = 0;\n out[i] = t[me];"), "uninitialized-read 3 t"},
    {"lane", KERNEL("global float3 *out", "float3 v; v.xy = 1;\n out[i] = v;"), "uninitialized-read 3 v"},
    {"member", "typedef struct { char c; int x, y; } S;" KERNEL("global S *out", "S s; s.c = s.x = 1;\n out[i] = s;"), "uninitialized-read 3 s"},
    {"no-return", "int f(int x) { if (x) return 1; }" KERNEL("global int *out", "out[i] = f(me);"), "uninitialized-read 2"},
    {NULL},
};

static const Case waits[] = {
    {"flag", KERNEL("volatile global int *out", "if (i == 0) atomic_inc(out);\n if (i == 4) while (atomic_or(out, 0) == 0) {}"),
     "no-progress 3 out", "never promises"},
    {"lock-between-groups", KERNEL("global int *out", "if (me) return;\n while (atomic_xchg(out, 1)) {}\n atomic_inc(out + 1); atomic_xchg(out, 0);"),
     "no-progress 3 out"},
    {"global-barrier", KERNEL("global int *out", "if (!me) { atomic_inc(out);\n while (atomic_add(out, 0) < get_num_groups(0)) {} }" GLOBAL_FENCE),
     "no-progress 3 out"},
    {"plain-flag", KERNEL("global int *out", "while (out[0] == 0) {}"), "no-progress 2 out"},
    {"plain-flag-set-first", KERNEL("global int *out", "if (i == 0) out[0] = 1;\n if (i == 4) while (!out[0]) {}"),
     "no-progress 3 out; race-between-groups 2,3 out"},
    {"counter-in-memory", KERNEL("global int *a, global int *out", "while (!atomic_or(out, 0)) a[i]++;"), "no-progress 2 out"},
    {"counter-spelt-out", KERNEL("global int *a, volatile global int *out", "while (!*out) a[i] = a[i] + 1;"), "no-progress 2 out"},
    {"atomic-counter", KERNEL("global int *a, global int *out", "while (!atomic_or(out, 0)) atomic_inc(a);"), "no-progress 2 out"},
    {"counter-stored", KERNEL("global int *a, global int *out", "int n = 0; while (!atomic_or(out, 0)) a[i] = ++n;"), "no-progress 2 out"},
    {"idle-counter", KERNEL("global int *out", "int tries = 0; while (!atomic_or(out, 0)) tries++;"), "no-progress 2 out"},
    {"whole-group", KERNEL("global int *out", "local int seen; if (i == 4) atomic_inc(out); do {" LOCAL_FENCE
     "\n if (!me) seen = atomic_or(out, 0);\n" LOCAL_FENCE "} while (!seen);"), "no-progress 3 out"},
    {"many-flags", KERNEL("volatile global int *out", "int any = 0; while (!any) for (int n = 0; n < 64; n++) any |= out[n];"), "no-progress 2 out"},
    {"empty-loop", KERNEL("", "for (;;) {}"), "no-progress 2", "for ever"},
    {"long-cycle", KERNEL("", "for (uchar n = 0; n < 300; n++) {}"), "no-progress 2"},
    {"barrier-loop", KERNEL("", "for (int n = 4; n >= 0; n /= 2)" LOCAL_FENCE), "no-progress 2"},
    {NULL},
};

static const Case invalid[] = {
    {"null", KERNEL("global int *null", "null[i] = 1;"), "invalid-access 2", "null"},
    {"made-up-pointer", KERNEL("", "*(global int *)0x7654321076543210 = 1;"), "invalid-access 2"},
    {"misaligned", KERNEL("global float *a, global float4 *out", "out[i] = *(global float4 *)(a + 1);"), "invalid-access 2 a", "multiple of 16"},
    {"read-only", KERNEL("global int *ro", "ro[i] = 1;"), "invalid-access 2 ro", "read-only"},
    {"write-only", KERNEL("global int *wo", "wo[i] += 1;"), "invalid-access 2 wo", "write-only"},
    {"division", KERNEL("global int *out", "out[i] = 8 / me;"), "invalid-operation 2", "by zero"},
    {"remainder", KERNEL("global ulong2 *out", "out[i] = (ulong2)8 % (ulong2)(1, me);"), "invalid-operation 2"},
    {"lowest-by-minus-one", KERNEL("global long *out", "out[i] = LONG_MIN / (me - 4);\n out[i] = INT_MIN % (me - 4);"),
     "invalid-operation 2; invalid-operation 3"},
    {"constant-division", KERNEL("global int *out", "int x = 1 / 0;\n out[i] = 1;"), "invalid-operation 2"},
    {"constant-divisor-in-a-helper", "int f(int x) { return x % 0; }" KERNEL("global int *out", "out[i] = f(i);"), "invalid-operation 1"},
    {"copy-left-open", KERNEL("global int *a, local int *s", "async_work_group_copy(s, a, 4, 0);"), "invalid-operation 2", "without waiting"},
    {"format-too-wide", KERNEL("", "printf(\"%ld\", i);"), "invalid-operation 2", "“%ld” is given a value of type int"},
    {"format-too-narrow", KERNEL("", "printf(\"%u\", get_group_id(0));"), "invalid-operation 2", "type long"},
    {"format-of-lanes", KERNEL("", "printf(\"%v2hlf\", (double2)1);"), "invalid-operation 2", "type double2"},
    {"format-of-a-pointer", KERNEL("global int *a", "printf(\"%lx\", a);"), "invalid-operation 2"},
    {"format-without-value", KERNEL("", "printf(\"%d %f\", i);"), "invalid-operation 2", "“%f” is given no value"},
    {"overflow-widened", KERNEL("global long *out, int n", "int big = n << 15;\n out[i] = big * big + 1;"), "invalid-operation 3", "131072 × 131072 on line 3"},
    {"overflow-as-index", KERNEL("global int *out, int n", "int at = (n << 28) * n + i;\n out[at] = 1;"), "invalid-operation 2", "Line 3 then widens"},
    {"overflow-of-a-long", KERNEL("global int *out, long n", "out[(n << 60) * n + i] = 1;"), "invalid-operation 2", "the type long"},
    {"broadcast-from-nobody", KERNEL("global int *out", "int x = work_group_broadcast(i, 4);\n out[i] = x;"), "invalid-operation 3", "Line 2 asked for it"},
    {"format", KERNEL("", "printf(\"%s %n\", i);"), "invalid-operation 2"},
    {NULL},
};

static const Case sound[] = {
    {"equal-stores", KERNEL("global int *out", "out[0] = 1;"), "", "still counts that as a race"},
    {"overflow-wraps", KERNEL("global int *out", "out[i] = INT_MAX - 3 + i;"), "", "overflows the type int"},
    {"overflow-masked", KERNEL("global int *a, global int *out", "int h = i; for (int n = 0; n < 9; n++) h = h * 1009 + n; h &= 63; out[i] = a[h];"), "", "overflows"},
    {"overflow-not-widened-here", KERNEL("global long *out", "int x = i * (1 << 30); if (i < 2) out[i] = x;"), "", "overflows"},
    {"stray-index-not-reached", KERNEL("global int *out, int n", "local int s[2][4]; if (n < 0) out[i] = s[0][4];"), ""},
    {"macros", KERNEL("global int *out", "\n#if __OPENCL_VERSION__ < 120 || defined __IMAGE_SUPPORT__ || defined cl_intel_subgroups || defined cl_amd_media_ops"
     "|| defined __FAST_RELAXED_MATH__ || !__ENDIAN_LITTLE__ || !cl_khr_fp64\n out[0]++;\n#endif\n"), ""},
    {"guess", KERNEL("volatile global int *out", "int old; do old = *out; while (atomic_cmpxchg(out, old, old + i) != old);"), "", "only a guess"},
    {"guess-through-a-union", "void add(volatile global float *p, float x) { union { uint u; float f; } old, new;"
     "do { old.f = *p; new.f = old.f + x; } while (atomic_cmpxchg((volatile global uint *)p, old.u, new.u) != old.u); }"
     KERNEL("global float *out", "add(out, i);"), "", "only a guess"},
    {"first-guess-only", KERNEL("global int *out", "int seen = *out, old; do seen = atomic_cmpxchg(out, old = seen, seen ^ 1); while (seen != old);"), ""},
    {"failed-swap-only-reads", KERNEL("global int *a, global int *out", "atomic_cmpxchg(a, 9, 1); out[i] = a[0];"), ""},
    {"initialiser-with-variables", KERNEL("global int *out", "struct { int t[9]; } s = {{1, 2, 3, 4, 5, 6, 7, 8, 9}}; out[i] = s.t[i] + ((struct { int t[2]; }){{1, 2}}).t[me / 2];"), ""},
    {"work-queue", KERNEL("global int *out", "for (int job; (job = atomic_inc(out)) < 40;) out[1 + job] = i;"), ""},
    {"bounded-spin", KERNEL("global int *out", "for (int n = 0; n < 50 && !atomic_or(out, 0); n++) {}"), ""},
    {"counting-then-testing", KERNEL("volatile global int *out", "do out[i]++; while (out[i] < 900);"), ""},
    {"atomic-counting-then-testing", KERNEL("global int *out", "do atomic_inc(out + i); while (atomic_or(out + i, 0) < 900);"), ""},
    {"widths-apart", KERNEL("global int *a", "atomic_inc(a); atom_inc((global long *)a + 1);"), ""},
    {"widths-in-turn", KERNEL("local long *s", "if (!me) *s = 0;" LOCAL_FENCE "atom_inc(s);" LOCAL_FENCE "atomic_inc((local int *)s);"), ""},
    {"pointer-handed-back", "int *next(int *p) { int t[2] = {1, 1}; return p + t[*p]; }" KERNEL("global int *out", "int x[2] = {0, i}; out[i] = *next(x);"), ""},
    {"counting-in-memory", KERNEL("volatile global int *out", "while (out[i] < 9000) out[i]++;"), ""},
    {"until-no-change", KERNEL("global int *a", "local int again; do {" LOCAL_FENCE "if (!me) again = 0;" LOCAL_FENCE
     "if (a[i] < 600) { a[i]++; again = 1; }" LOCAL_FENCE "} while (again);"), ""},
    {"own-lanes", KERNEL("global int4 *a", "global int4 *p = a + i / 4; if (me == 0) p->x += 1; else if (me == 1) p->w = p->y; else if (me == 2) p->s2++;"), "", "single lane"},
    {"own-lanes-by-index", KERNEL("global int4 *a", "a[i / 4][me] += i;"), ""},
    {"own-bytes", KERNEL("global char *a", "a[i]++;"), ""},
    {"three-lanes", KERNEL("global float3 *unset, local float3 *s", "s[me].x = s[me].y = s[me].z = i;" LOCAL_FENCE "unset[i] = s[3 - me]; unset[i] *= 2;"), ""},
    {"padding", "typedef struct { char c; float3 v; union { char b; long l; } u; } S; S make(void) { S s; s.c = s.u.b = 1; s.v = 2; return s; }"
     KERNEL("global S *out, local S *s", "s[me].c = s[me].u.b = 1; s[me].v = 0; out[i] = s[me]; out[8 + i] = make();"), ""},
    {"unset-but-unused", "int first(int a, int b) { return a; }" KERNEL("global int *out", "int x, y = x; int4 v; v.x = 1; out[i] = first(v.x, y) + select(x, 1, 1);"), ""},
    {"spare-lane", KERNEL("global float4 *out", "float4 v; v.xyz = i; for (int n = 0; n < me; n++) v *= 2; out[i].xyz = v.xyz;"), ""},
    {"set-through-a-pointer", "void set(int *p) { *p = 1; }" KERNEL("global float *out", "int x; float c; set(&x); out[i] = x + sincos(1.0f, &c) + c;"), ""},
    {"atomic-store", KERNEL("local int *s", "atomic_xchg(s, me);"), ""},
    {"broadcast-of-one", "/* CL2.0 */" KERNEL("global int *out", "int x; if (me == 2) x = i; out[i] = work_group_broadcast(x, 2);"), ""},
    {"uniform-branch", KERNEL("int n", "if (i / 4) return; for (int a = 0; a < n; a++) for (int b = 0; b < a; b++) { if (b == 1) continue;" LOCAL_FENCE "}"), ""},
    {"unused-barrier-in-a-loop", KERNEL("int n", "for (int a = 0; a < me; a++) if (n == 0)" LOCAL_FENCE LOCAL_FENCE), ""},
    {"end-pointer", KERNEL("global int *out", "int t[2][2] = {{0}}; for (int *p = &t[1][0]; p != &t[1][2]; p++) out[i] += *p + (&t[0][0])[3];"), ""},
    {"copies", KERNEL("global int *a, local int *s", "a += i / 4 * 4; event_t e = async_work_group_copy(s, a, 4, 0); wait_group_events(1, &e);"
     "s[3 - me]++;" LOCAL_FENCE "e = async_work_group_copy(a, s, 4, 0); wait_group_events(1, &e); s[me] = a[me];"), ""},
    {"two-launches", KERNEL("global int *unset", "unset[i] = i;") "kernel void then(global int *unset) { unset[8 + get_global_id(0)] = unset[7]; }", ""},
    {"float-division", KERNEL("global float *out", "out[i] = 1.0f / me + 1.0f / 0;"), ""},
    {NULL},
};
/* clang-format on */

static void test_one_buffer_twice(void)
{
    g_autoptr(GscExperiment) experiment =
        fixture_build(KERNEL("global const int *a, global int *out",
                             "if (a == out && me == 0) out[i] = a[4 - i];"),
                      8, 4);
    g_array_index(gsc_experiment_get_launch(experiment, 0)->args, GscArg, 1).buffer = 0;
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_ALL);
    g_autoptr(GscTrace) trace = fixture_run(&request);
    g_autofree char *findings = fixture_list_findings(trace);
    g_assert_cmpstr(findings, ==, "race-between-groups 2 a");
}

static void test_run_goes_on(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(
        KERNEL("global int *out, global int *ro", "ro[1] = 9; out[i] = ro[99] + ro[1] + 6 / me;"),
        4, 4);
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_ALL);
    g_autoptr(GscTrace) trace = fixture_run(&request);
    g_autofree char *values = fixture_list_values(gsc_trace_get_output(trace, 0), 4);
    g_assert_cmpstr(values, ==, "1 7 4 3");
    g_assert_cmpuint(((GscFinding *)trace->findings->pdata[0])->count, ==, 4);
}

static void test_stuck_without_checkers(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(waits[0].source, 8, 4);
    for (GscScheduleKind kind = 0; kind < GSC_N_SCHEDULES; kind++) {
        GscRequest request = fixture_request(experiment, kind, GSC_CHECK_NONE);
        g_autoptr(GscTrace) trace = fixture_run(&request);
        g_assert_false(trace->checked);
        g_assert_cmpint(trace->unfinished, ==, kind == GSC_SCHEDULE_REVERSE);
        g_assert_cmpuint(trace->findings->len, ==, trace->unfinished);
    }
}

static const GscFinding *heard;

static void hear(const GscFinding *finding)
{
    g_assert_null(heard);
    heard = gsc_finding_copy(finding);
}

/* The finding is out before the limit ends the run. */
static void test_places_and_streaming(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(
        "kernel void first(global int *a) {}" KERNEL(
            "global int *a",
            "  int x = a[i / 2];\n a[i ^ 1] = x; for (uint n = 1; n; n += 2) a[8 + i] = n;"),
        2, 2);
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_LOCKSTEP, GSC_CHECK_SCHEDULE);
    request.max_steps = 100000;
    fixture_get_simulator()->found = hear;
    g_autoptr(GscTrace) trace = fixture_run(&request);
    fixture_get_simulator()->found = NULL;
    g_autoptr(GscFinding) found = (GscFinding *)g_steal_pointer(&heard);
    g_assert_false(trace->checked);
    g_autofree char *place =
        g_strdup_printf("%u:%u %u:%u in %u", found->lines[0], found->columns[0], found->lines[1],
                        found->columns[1], found->launch);
    g_assert_cmpstr(place, ==, "2:11 3:11 in 1");
    g_assert_cmpstr(found->message, ==, ((GscFinding *)trace->findings->pdata[0])->message);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    verdicts_add("race", races);
    verdicts_add("divergence", divergences);
    verdicts_add("bounds", bounds);
    verdicts_add("unset", unset_values);
    verdicts_add("waiting", waits);
    verdicts_add("invalid", invalid);
    verdicts_add("sound", sound);
    g_test_add_func("/race/one-buffer-twice", test_one_buffer_twice);
    g_test_add_func("/invalid/run-goes-on", test_run_goes_on);
    g_test_add_func("/waiting/stuck-without-checkers", test_stuck_without_checkers);
    g_test_add_func("/race/places-and-streaming", test_places_and_streaming);
    return fixture_run_tests();
}
