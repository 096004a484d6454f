#include "analysis/watch/gsc-host-words.h"

#include "model/gsc-cl-error.h"

#include <glib/gi18n.h>

#define MAX_FAILURES 8

char *gsc_host_words_locate(const GscCapture *capture, guint command)
{
    const GscCaptureCommand *located = gsc_capture_get_command(capture, command);
    g_autofree char *name = gsc_capture_name_command(capture, command);
    GString *text = g_string_new(name);
    if (capture->queues->len > 1)
        /* Translators: this follows a command, as in "read of total on queue 2". */
        g_string_append_printf(text, _(" on queue %u"), located->queue + 1);
    if (located->place)
        /* Translators: this follows a command, as in "read of total at main.c:40". */
        g_string_append_printf(text, _(" at %s"), located->place);
    return g_string_free(text, FALSE);
}

static void explain_unordered(GscFinding *self, const GscCapture *capture,
                              const GscMistake *mistake, const char *command)
{
    g_autofree char *other = gsc_host_words_locate(capture, mistake->other);
    if (mistake->kind == GSC_MISTAKE_WHILE_MAPPED) {
        /* Translators: a buffer, a command that maps it, and a launch. */
        self->message =
            g_strdup_printf(_("The host still has %s mapped (%s) while a kernel uses it: %s."),
                            self->buffer, other, command);
        self->repair = g_strdup(_("Call clEnqueueUnmapMemObject() before the launch."));
        return;
    }
    self->message = g_strdup_printf(
        mistake->writes && mistake->other_writes
            /* Translators: a buffer, and two commands. */
            ? _("Two commands write %s: %s, and %s. No queue, event or wait puts one before the "
                "other, so either can come first.")
            : _("One command writes %s: %s. Another reads it: %s. No queue, event or wait puts one "
                "before the other, so either can come first."),
        self->buffer, mistake->other_writes ? other : command,
        mistake->other_writes ? command : other);
    gboolean one_queue = gsc_capture_get_command(capture, mistake->command)->queue ==
                         gsc_capture_get_command(capture, mistake->other)->queue;
    self->repair = g_strdup(
        one_queue ? _("This queue runs out of order. Put the first command's event in the wait "
                      "list of the second, or clEnqueueBarrierWithWaitList() between them.")
                  : _("Put the first command's event in the wait list of the second, or call "
                      "clFinish() on its queue in between. clFlush() does not wait."));
}

static char *explain_host_memory(const GscMistake *mistake, const char *command)
{
    if (mistake->kind == GSC_MISTAKE_NEVER_AWAITED)
        return g_strdup_printf(_("The program ends without ever waiting for a non-blocking "
                                 "transfer: %s. Until it waits, the values may not have arrived."),
                               command);
    if (mistake->kind == GSC_MISTAKE_HOST_CHANGED)
        return g_strdup_printf(_("The host changes its memory before it has waited for a "
                                 "non-blocking transfer from it: %s. The device may get the old "
                                 "values or the new."),
                               command);
    g_autofree char *where = mistake->place ? g_strdup_printf(_(" at %s"), mistake->place) : NULL;
    /* Translators: the first %s is " at main.c:40" or nothing, the second a command. */
    return g_strdup_printf(_("The host frees its memory%s before it has waited for a non-blocking "
                             "transfer that uses it: %s."),
                           where ? where : "", command);
}

GscFinding *gsc_host_words_explain(const GscCapture *capture, const GscMistake *mistake)
{
    g_autofree char *command = gsc_host_words_locate(capture, mistake->command);
    GscFinding *self = g_new0(GscFinding, 1);
    self->buffer = gsc_capture_name_buffer(capture, mistake->buffer);
    self->count = 1;
    if (mistake->other != GSC_NONE) {
        self->kind = GSC_FINDING_RACE_BETWEEN_COMMANDS;
        explain_unordered(self, capture, mistake, command);
    } else {
        self->kind = GSC_FINDING_HOST_MEMORY_IN_USE;
        self->message = explain_host_memory(mistake, command);
        self->repair = g_strdup(_("Make the transfer blocking with CL_TRUE, or wait for its event "
                                  "before the memory is touched."));
    }
    return self;
}

static void add_failures(GPtrArray *notes, const GscCapture *capture)
{
    for (guint i = 0, n_added = 0; i < capture->failures->len && n_added < MAX_FAILURES; i++) {
        const GscFailedCall *call = &g_array_index(capture->failures, GscFailedCall, i);
        g_autofree char *where = call->place ? g_strdup_printf(_(" at %s"), call->place) : NULL;
        g_autofree char *code = gsc_cl_error_name(call->code);
        gboolean went_on = capture->status == 0 || call->n_commands_before < capture->commands->len;
        g_autofree char *note = g_strdup_printf(
            /* Translators: a function, " at main.c:40" or nothing, and an error's name. */
            went_on ? _("%s()%s failed with %s, and the program went on.")
                    : _("%s()%s failed with %s."),
            call->function, where ? where : "", code);
        if (g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL))
            continue;
        g_ptr_array_add(notes, g_steal_pointer(&note));
        n_added++;
    }
}

GPtrArray *gsc_host_words_list_notes(const GscCapture *capture)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    if (capture->signal)
        g_ptr_array_add(notes, g_strdup_printf(_("The program was ended by a signal: %s. What it "
                                                 "did until then was judged."),
                                               g_strsignal(capture->signal)));
    else if (capture->status)
        g_ptr_array_add(notes, g_strdup_printf(_("The program exited with %d."), capture->status));
    add_failures(notes, capture);
    if (capture->full)
        g_ptr_array_add(notes, g_strdup(_("The capture ran out of room, so later calls were only "
                                          "counted. TMPDIR chooses its disk.")));
    if (!capture->loaded)
        g_ptr_array_add(
            notes, g_strdup(_("No launch was seen, and no OpenCL loader took up the layer. If the "
                              "program does use OpenCL, it may have a loader of its own, or clear "
                              "its environment. Try LD_PRELOAD with the system's libOpenCL.so.1, "
                              "from ocl-icd 2.3 or later.")));
    else if (capture->n_launches == 0)
        g_ptr_array_add(notes, g_strdup(_("No launch was seen, though the program loaded OpenCL. "
                                          "Try it without “watch”, and see that it finds a device "
                                          "and builds its kernels.")));
    return notes;
}
