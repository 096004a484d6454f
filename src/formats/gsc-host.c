#include "formats/gsc-host.h"

#include "base/gsc-error.h"
#include "formats/gsc-host-launches.h"
#include "model/gsc-options.h"

#include <glib/gi18n.h>

#define MAX_LISTED_VALUES ((gsize)1 << 20)
#define LINE_WIDTH 96

static const char opening[] = "/* Build with: cc main.c -lOpenCL */\n"
                              "#define CL_TARGET_OPENCL_VERSION 120\n"
                              "#include <CL/cl.h>\n"
                              "#include <math.h>\n"
                              "#include <stdio.h>\n"
                              "#include <stdlib.h>\n";

static const char checking[] =
    "\n#define CHECK(status) check(status, __LINE__)\n\n"
    "static void check(cl_int status, int line)\n"
    "{\n"
    "    if (status != CL_SUCCESS) {\n"
    "        fprintf(stderr, \"OpenCL error %d on line %d\\n\", status, line);\n"
    "        exit(1);\n"
    "    }\n"
    "}\n\n"
    "/* The first GPU, or else the first device. */\n"
    "static cl_device_id choose_device(void)\n"
    "{\n"
    "    cl_platform_id platforms[16];\n"
    "    cl_uint count;\n"
    "    cl_device_id device;\n"
    "    CHECK(clGetPlatformIDs(16, platforms, &count));\n"
    "    for (int any = 0; any <= 1; any++) {\n"
    "        cl_device_type type = any ? CL_DEVICE_TYPE_ALL : CL_DEVICE_TYPE_GPU;\n"
    "        for (cl_uint i = 0; i < count && i < 16; i++) {\n"
    "            if (clGetDeviceIDs(platforms[i], type, 1, &device, NULL) == CL_SUCCESS)\n"
    "                return device;\n"
    "        }\n"
    "    }\n"
    "    CHECK(CL_DEVICE_NOT_FOUND);\n"
    "    return NULL;\n"
    "}\n";

static const char randomness[] = "\n/* From 0 up to 1, by SplitMix64. */\n"
                                 "static double random_at(cl_ulong seed, cl_ulong i)\n"
                                 "{\n"
                                 "    cl_ulong bits = seed + (i + 1) * 0x9e3779b97f4a7c15u;\n"
                                 "    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;\n"
                                 "    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;\n"
                                 "    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;\n"
                                 "}\n";

static const char parting[] =
    "\nstatic cl_mem part_of(cl_mem buffer, size_t origin, size_t size)\n"
    "{\n"
    "    cl_int status;\n"
    "    cl_mem part = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION,\n"
    "                                    &(cl_buffer_region){origin, size}, &status);\n"
    "    CHECK(status);\n"
    "    return part;\n"
    "}\n";

static const char building[] =
    "\nint main(void)\n"
    "{\n"
    "    cl_int status;\n"
    "    cl_device_id device = choose_device();\n"
    "    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);\n"
    "    CHECK(status);\n"
    "    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);\n"
    "    CHECK(status);\n"
    "    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);\n"
    "    CHECK(status);\n"
    "    status = clBuildProgram(program, 1, &device, options, NULL, NULL);\n";

static const char falling_back[] =
    "    if (status != CL_SUCCESS)\n"
    "        status = clBuildProgram(program, 1, &device, other_options, NULL, NULL);\n";

static const char complaining[] =
    "    if (status != CL_SUCCESS) {\n"
    "        static char text[1 << 20];\n"
    "        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, "
    "NULL);\n"
    "        fprintf(stderr, \"%s\\n\", text);\n"
    "        return 1;\n"
    "    }\n";

/* Defines those of the marks of docs/recording.md that the source uses. */
static char *define_marks(const GscExperiment *experiment)
{
    static const char *const marks[][2] = {
        {"PROBE", "(kind, slot, value)"},
        {"WIDEN", "()"},
        {"GIVE_UP", "(tries) (++(tries) > 8192)"},
    };
    GString *text = g_string_new(NULL);
    for (gsize i = 0; experiment->instrumented && i < G_N_ELEMENTS(marks); i++) {
        if (strstr(experiment->source, marks[i][0]))
            g_string_append_printf(text, "#ifndef %s\n#define %s%s\n#endif\n", marks[i][0],
                                   marks[i][0], marks[i][1]);
    }
    g_string_append(text, text->len > 0 ? "#line 1\n" : "");
    return g_string_free(g_string_append(text, experiment->source), FALSE);
}

static void append_literal(GString *text, const char *raw)
{
    g_autofree char *escaped = g_strescape(raw, NULL);
    g_autoptr(GString) literal = g_string_new(escaped);
    g_string_replace(literal, "??", "?\\?", 0);
    g_string_replace(literal, "??", "?\\?", 0);
    g_string_append_printf(text, "\"%s\"", literal->str);
}

static gboolean append_options(GString *text, const GscExperiment *experiment, const char *name,
                               const char *given, GError **error)
{
    g_auto(GStrv) words = gsc_experiment_resolve_options(experiment, given, error);
    if (!words)
        return FALSE;
    g_autofree char *joined = g_strjoinv(" ", words);
    g_autoptr(GString) options = g_string_new(joined);
    if (experiment->include_dir && strstr(experiment->source, "include"))
        g_string_append_printf(options, " -I \"%s\"", experiment->include_dir);
    g_string_append_printf(text, "static const char *%s = ", name);
    append_literal(text, options->str);
    g_string_append(text, ";\n");
    return TRUE;
}

/* For a device that refuses the first, such as one that has OpenCL C 3.0 but not 2.0; or NULL. */
static char *choose_other_options(const GscExperiment *experiment)
{
    if (experiment->fallback_options)
        return g_strdup(experiment->fallback_options);
    g_auto(GStrv) words = gsc_experiment_resolve_options(experiment, experiment->options, NULL);
    if (!words || !g_strv_contains((const char *const *)words, "-cl-std=CL2.0"))
        return NULL;
    GString *options = g_string_new(experiment->options);
    if (g_string_replace(options, "-cl-std=CL2.0", "-cl-std=CL3.0", 0) == 0)
        g_string_append(options, " -cl-std=CL3.0");
    return g_string_free(options, FALSE);
}

static gboolean append_source(GString *text, const GscExperiment *experiment, GError **error)
{
    g_autofree char *source = define_marks(experiment);
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    g_string_append(text, "\nstatic const char *source =");
    for (char **line = lines; *line && (line[1] || **line); line++) {
        g_autofree char *whole = g_strconcat(*line, "\n", NULL);
        append_literal(g_string_append(text, "\n    "), whole);
    }
    g_string_append(text, ";\n");
    g_autofree char *other = choose_other_options(experiment);
    return append_options(text, experiment, "options", experiment->options, error) &&
           (!other || append_options(text, experiment, "other_options", other, error));
}

static void append_list(GString *text, const char *name, const GscArray *values)
{
    g_string_append_printf(text, "    static const cl_%s %s_values[] = {",
                           gsc_type_get_name(values->type), name);
    for (gsize i = 0, column = LINE_WIDTH; i < values->length; i++) {
        g_autofree char *value = gsc_host_write_value(values, i);
        if (column + strlen(value) >= LINE_WIDTH) {
            g_string_append(text, "\n       ");
            column = 7;
        }
        g_string_append_printf(text, " %s,", value);
        column += strlen(value) + 2;
    }
    g_string_append(text, "\n    };\n");
}

/* The value of element `i`. */
static char *write_fill(const GscBuffer *buffer, const char *name)
{
    const GscFill *fill = &buffer->fill;
    gboolean whole = !gsc_type_is_float(buffer->type);
    if (fill->kind == GSC_FILL_VALUES && fill->values->length == 1)
        return gsc_host_write_value(fill->values, 0);
    if (fill->kind == GSC_FILL_VALUES && fill->values->length < buffer->length)
        return g_strdup_printf("%s_values[i %% %zu]", name, fill->values->length);
    if (fill->kind == GSC_FILL_VALUES)
        return g_strdup_printf("%s_values[i]", name);
    if (fill->kind == GSC_FILL_RAMP)
        return g_strdup_printf(whole ? "(cl_long)(%s + %s * (double)i)" : "%s + %s * (double)i",
                               gsc_number_format(GSC_TYPE_DOUBLE, fill->start).text,
                               gsc_number_format(GSC_TYPE_DOUBLE, fill->step).text);
    return g_strdup_printf(
        "%s + %s(%s * random_at(%" G_GUINT64_FORMAT "u, i))",
        gsc_number_format(GSC_TYPE_DOUBLE, fill->low).text, whole ? "(cl_long)" : "",
        gsc_number_format(GSC_TYPE_DOUBLE, fill->high - fill->low + whole).text, fill->seed);
}

static void append_allocation(GString *text, const char *name, GscType type, gsize length)
{
    g_string_append_printf(text,
                           "    cl_%s *%s = malloc(%zu * sizeof(cl_%s));\n"
                           "    CHECK(%s ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);\n",
                           gsc_type_get_name(type), name, length, gsc_type_get_name(type), name);
}

static gboolean append_buffer(GString *text, const GscExperiment *experiment, guint index,
                              GError **error)
{
    static const char *const flags[] = {[GSC_BUFFER_READ_WRITE] = "CL_MEM_READ_WRITE",
                                        [GSC_BUFFER_READ_ONLY] = "CL_MEM_READ_ONLY",
                                        [GSC_BUFFER_WRITE_ONLY] = "CL_MEM_WRITE_ONLY"};
    const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, index);
    gboolean filled = buffer->fill.kind != GSC_FILL_UNSET;
    g_autofree char *name = gsc_host_name_buffer(experiment, index);
    g_autofree char *start = g_strconcat(name, "_start", NULL);
    g_string_append_c(text, '\n');
    if (buffer->fill.kind == GSC_FILL_VALUES && buffer->fill.values->length > MAX_LISTED_VALUES)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("“%s” lists more than %zu values, which is too many for C source."),
                        buffer->name, MAX_LISTED_VALUES);
    if (buffer->fill.kind == GSC_FILL_VALUES && buffer->fill.values->length > 1)
        append_list(text, name, buffer->fill.values);
    if (filled) {
        g_autofree char *value = write_fill(buffer, name);
        append_allocation(text, start, buffer->type, buffer->length);
        g_string_append_printf(text, "    for (size_t i = 0; i < %zu; i++)\n        %s[i] = %s;\n",
                               buffer->length, start, value);
    }
    g_string_append_printf(text,
                           "    cl_mem %s = clCreateBuffer(context, %s%s,\n"
                           "        %zu * sizeof(cl_%s), %s, &status);\n"
                           "    CHECK(status);\n",
                           name, flags[buffer->access], filled ? " | CL_MEM_COPY_HOST_PTR" : "",
                           buffer->length, gsc_type_get_name(buffer->type),
                           filled ? start : "NULL");
    if (filled)
        g_string_append_printf(text, "    free(%s);\n", start);
    return TRUE;
}

static void append_output(GString *text, const GscExperiment *experiment, guint index)
{
    const GscOutput *output = gsc_experiment_get_output(experiment, index);
    GscType type = gsc_experiment_get_buffer(experiment, output->buffer)->type;
    g_autofree char *buffer = gsc_host_name_buffer(experiment, output->buffer);
    g_autofree char *name = g_strdup_printf("output%u", index + 1);
    g_autofree char *label = g_strconcat(output->name, ":", NULL);
    const char *type_name = gsc_type_get_name(type);
    append_allocation(g_string_append_c(text, '\n'), name, type, output->length);
    g_string_append_printf(text,
                           "    CHECK(clEnqueueReadBuffer(queue, %s, CL_TRUE, %zu,\n"
                           "        %zu * sizeof(cl_%s), %s, 0, NULL, NULL));\n"
                           "    fputs(",
                           buffer, output->offset * gsc_type_get_size(type), output->length,
                           type_name, name);
    append_literal(text, label);
    g_string_append_printf(text,
                           ", stdout);\n"
                           "    for (size_t i = 0; i < %zu; i++)\n"
                           "        printf(%s%s[i]);\n"
                           "    printf(\"\\n\");\n"
                           "    free(%s);\n",
                           output->length,
                           type == GSC_TYPE_DOUBLE    ? "\" %.17g\", "
                           : gsc_type_is_float(type)  ? "\" %.9g\", "
                           : gsc_type_is_signed(type) ? "\" %lld\", (long long)"
                                                      : "\" %llu\", (unsigned long long)",
                           name, name);
}

char *gsc_host_write_program(const GscExperiment *experiment, GError **error)
{
    g_autoptr(GString) body = g_string_new(building);
    g_autofree char *other = choose_other_options(experiment);
    g_string_append(body, other ? falling_back : "");
    g_string_append(body, complaining);
    g_autoptr(GString) release = g_string_new("\n    CHECK(clFinish(queue));\n");
    g_autoptr(GHashTable) made = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < experiment->launches->len; i++) {
        char *kernel = gsc_experiment_get_launch(experiment, i)->kernel;
        g_autofree char *name = gsc_host_name_kernel(kernel);
        if (!g_hash_table_add(made, kernel))
            continue;
        g_string_append_printf(body, "    cl_kernel %s = clCreateKernel(program, ", name);
        append_literal(body, kernel);
        g_string_append(body, ", &status);\n    CHECK(status);\n");
        g_string_append_printf(release, "    clReleaseKernel(%s);\n", name);
    }
    gboolean is_random = FALSE;
    for (guint i = 0; i < experiment->buffers->len; i++) {
        g_autofree char *name = gsc_host_name_buffer(experiment, i);
        if (!append_buffer(body, experiment, i, error))
            return NULL;
        is_random |= gsc_experiment_get_buffer(experiment, i)->fill.kind == GSC_FILL_RANDOM;
        g_string_append_printf(release, "    clReleaseMemObject(%s);\n", name);
    }
    g_autofree char *launches = gsc_host_launches_write(experiment, 1);
    g_string_append_printf(body, "\n%s", launches);
    for (guint i = 0; i < experiment->outputs->len; i++)
        append_output(body, experiment, i);

    g_autoptr(GString) text = g_string_new(opening);
    if (!append_source(text, experiment, error))
        return NULL;
    return g_strconcat(text->str, checking, is_random ? randomness : "",
                       strstr(launches, "part_of(") ? parting : "", body->str, release->str,
                       "    clReleaseProgram(program);\n"
                       "    clReleaseCommandQueue(queue);\n"
                       "    clReleaseContext(context);\n"
                       "    return 0;\n"
                       "}\n",
                       NULL);
}

char *gsc_host_write_launches(const GscExperiment *experiment)
{
    return gsc_host_launches_write(experiment, 0);
}
