#include "analysis/flow/gsc-why.h"
#include "draw/shown.h"

#define NO_WHY "none"

/* The body of a kernel with `in`, `out` and the local `t`, run in two groups of `local`. Its first
 * line is line 2. */
typedef struct {
    const char *name, *type, *body, *in;
    guint local, n_out;
    const char *expect;
    const char *why; /* its cause, its first line, and its first elements */
} Case;

#define TREE(step)                                                                                 \
    "t[me] = in[id];\nfor (int gap = size / 2; gap > 0; gap /= 2) {\n  barrier(1);\n  " step       \
    "\n}\nif (me == 0) out[group] = t[0];"

static const Case cases[] = {
    {"right", "int", TREE("if (me < gap) t[me] += t[me + gap];"), "1 2 3 4 5 6 7 8", 4, 2,
     "sum(out)=sum(in)", NO_WHY},
    {"lost", "int", "out[0] += in[id];", "1 2 3 4", 2, 1, NULL, "lost-update 2"},
    {"overwritten", "int", "if (me == 0) out[0] = in[id] + in[id + 1];", "1 2 3 4", 2, 1,
     "out=sum(in)", "lost-update 2"},
    {"same-flag", "int", "out[0] = 1;", "1 2 3 4", 2, 1, NULL, NO_WHY},
    {"early", "int", "if (id == 3) out[1] = in[0];\nif (id == 0) out[0] = out[1];", "5 5 5 5", 2, 2,
     "out=5", "early-read 3"},
    {"odd-tree", "int", TREE("if (me < gap) t[me] += t[me + gap];"), "1 2 3 4 5 6", 3, 2,
     "sum(out)=sum(in)", "dropped 3: 2 5"},
    {"odd-tree-of-maxima", "int", TREE("if (me < gap) t[me] = max(t[me], t[me + gap]);"),
     "1 2 3 4 5 6", 3, 2, "max(out)=max(in)", "dropped 3: 2 5"},
    {"tail", "int", "atomic_add(out, in[id]);", "1 2 3 4 5", 2, 1, "out=sum(in)", "dropped 2: 4"},
    {"squares", "int", "atomic_add(out, in[id] * in[id]);", "1 2 3 4 5", 2, 1, "out=sum(in*in)",
     "dropped 2: 4"},
    {"scan-by-groups", "int",
     "int s = 0;\nfor (int i = id - me; i <= id; i++) s += in[i];\nout[id] = s;", "1 2 3 4", 2, 4,
     "out=scan(in)", "dropped 4: 0 1"},
    {"twice", "int", "int s = in[id];\nif (id == 1) s += in[2];\natomic_add(out, s);", "1 2 3 4", 2,
     1, "out=sum(in)", "repeated 3: 2"},
    {"largest-from-zero", "int", "int m = 0;\nif (in[id] > m) m = in[id];\nout[id] = m;",
     "-4 -3 -2 -1", 2, 4, "max(out)=max(in)", "identity 2"},
    {"smallest-in-zeros", "int", "\natomic_min(out, in[id]);", "4 3 2 5", 2, 1, "out=min(in)",
     "identity 3"},
    {"sum-from-one", "float", "float s = 1.0f;\ns += in[id];\nout[id] = s;", "1 2 3 4", 2, 4,
     "sum(out)=sum(in)", "identity 2"},
    {"product-from-zero", "int",
     "int p = 0;\nfor (int i = 0; i < 4; i++) p *= in[i];\nif (id == 0) out[0] = p;", "1 2 3 4", 2,
     1, "out=product(in)", "identity 2"},
    {"wraps", "int",
     "int s = 0;\nfor (int i = 0; i < 4; i++)\n  s += in[i];\nif (id == 0) out[0] = s;",
     "2000000000 2000000000 3 4", 2, 1, "out=sum(in)", "overflow 4"},
    {"atomic-wraps", "uint", "\natomic_add(out, in[id]);", "4000000000 2000000000 3 4", 2, 1,
     "out=sum(in)", "overflow 3"},
    {"narrow", "int",
     "uchar s = 0;\nfor (int i = 0; i < 4; i++)\n  s += in[i];\nif (id == 0) out[0] = s;",
     "100 100 100 4", 2, 1, "out=sum(in)", "overflow 4"},
    {"rounds", "float", "float s = in[0];\ns += in[1];\ns -= in[2];\nif (id == 0) out[0] = s;",
     "100000000 3 100000000 0", 2, 1, "out=3", "rounding 3"},
    {"other-formula", "float", "out[id] = in[id] * 0.3f;", "1 2 3 4", 2, 4, "out=2*in",
     "unknown 2"},
    {"sum-for-maximum", "int", "int m = 0;\natomic_add(out, m + in[id]);", "1 2 3 4", 2, 1,
     "out=max(in)", "unknown 3"},
    {"chosen-by-branch", "int", "if (in[id] > 2) atomic_inc(out);", "1 2 3 4", 2, 1, "out=3",
     "unknown 2"},
};

static Shown show_case(const Case *self)
{
    g_autofree char *source = g_strdup_printf(
        "kernel void k(global const %s *in, global %s *out, local %s *t) { int id = "
        "get_global_id(0), "
        "me = get_local_id(0), size = get_local_size(0), group = get_group_id(0);\n%s\n}\n",
        self->type, self->type, self->type, self->body);
    g_auto(GStrv) values = g_strsplit(self->in, " ", -1);
    g_autofree char *launch = g_strdup_printf(
        "k.cl\nk\n%u 1 1\n%u 1 1\n<size=%u> %s\n<size=%u fill=0 dump>\n<size=64>\n",
        2 * self->local, self->local, 4 * g_strv_length(values), self->in, 4 * self->n_out);
    g_free(write_scratch("k.cl", source, -1));
    g_autofree char *path = write_scratch("k.sim", launch, -1);
    g_autofree char *words = g_strjoin(" ", path, self->expect, NULL);
    return show(words, GSC_SCHEDULE_LOCKSTEP);
}

static void test_case(gconstpointer data)
{
    const Case *self = data;
    g_auto(Shown) shown = show_case(self);
    g_autoptr(GscWhy) why = gsc_why_new(shown.experiment, shown.trace);
    g_autoptr(GString) text = g_string_new(why ? gsc_cause_get_name(why->cause) : NO_WHY);
    if (why && why->lines->len > 0)
        g_string_append_printf(text, " %u", g_array_index(why->lines, guint, 0));
    for (guint i = 0; why && i < why->elements->len; i++) {
        guint element = g_array_index(why->elements, guint, i);
        g_string_append_printf(text, i == 0 ? ": %u" : " %u", element);
        g_assert_cmpstr(
            gsc_diagram_describe_fate(shown.diagram, get_node_at(shown.diagram, 0, element)), !=,
            "");
    }
    g_test_message("%s", shown.diagram->summary);
    g_assert_cmpstr(text->str, ==, self->why);
    if (why)
        g_assert_cmpstr(why->message, ==, shown.diagram->summary);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/why/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    return run_tests();
}
