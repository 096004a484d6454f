#include "app/code/gsc-problem-list.h"

#include "app/widgets/gsc-widgets.h"
#include "base/gsc-diff.h"

#include <glib/gi18n.h>

#define MOST_DIFF_LINES 40

struct _GscProblemList {
    GtkBox parent_instance;
    GscDocument *document;
    GscEditor *editor;
};

G_DEFINE_FINAL_TYPE(GscProblemList, gsc_problem_list, GTK_TYPE_BOX)

static void jump(GtkWidget *widget, const char *name, GVariant *place)
{
    guint line = 0, column = 0;
    g_variant_get(place, "(uu)", &line, &column);
    gsc_editor_jump(GSC_PROBLEM_LIST(widget)->editor, line, column);
}

static void take_source(GtkWidget *widget, const char *name, GVariant *source)
{
    gsc_editor_replace_text(GSC_PROBLEM_LIST(widget)->editor, g_variant_get_string(source, NULL));
}

static void take_option(GtkWidget *widget, const char *name, GVariant *option)
{
    GscDocument *document = GSC_PROBLEM_LIST(widget)->document;
    char **options = &gsc_document_get_plan(document)->program->options;
    g_autofree char *all = g_strjoin(" ", *options, g_variant_get_string(option, NULL), NULL);
    gsc_plan_set_text(options, g_strstrip(all));
    gsc_document_touch(document, FALSE);
}

static GtkWidget *new_button(const char *label, const char *action, GVariant *target)
{
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, "halign",
                        GTK_ALIGN_START, "action-target", target, "action-name", action, NULL);
}

static GtkWidget *new_heading(const GscProblem *problem)
{
    static const char *const icons[] = {[GSC_TONE_NEUTRAL] = "dialog-information-symbolic",
                                        [GSC_TONE_GOOD] = "object-select-symbolic",
                                        [GSC_TONE_DOUBTFUL] = "dialog-information-symbolic",
                                        [GSC_TONE_BAD] = "dialog-warning-symbolic"};
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *icon = gtk_image_new_from_icon_name(icons[problem->tone]);
    GtkWidget *title = gsc_paragraph_new(problem->title, "heading");
    gsc_widget_set_tone(icon, problem->tone);
    gsc_widget_set_tone(title, problem->tone);
    gtk_box_append(box, icon);
    gtk_box_append(box, title);
    for (guint l = 0; l < 2 && problem->lines[l] > 0; l++) {
        g_autofree char *label = g_strdup_printf(_("Line %u"), problem->lines[l]);
        if (l == 0 || problem->lines[1] != problem->lines[0])
            gtk_box_append(
                box, new_button(label, "problems.jump",
                                g_variant_new("(uu)", problem->lines[l], problem->columns[l])));
    }
    gtk_widget_add_css_class(GTK_WIDGET(box), "tools");
    return GTK_WIDGET(box);
}

static GtkWidget *new_diff(const char *before, const char *after)
{
    g_auto(GStrv) lines = gsc_diff_lines(before, after);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(box, "diff");
    for (guint i = 0; lines[i] && i <= MOST_DIFF_LINES; i++) {
        const char *line = i < MOST_DIFF_LINES ? lines[i] : "⋯";
        gtk_box_append(GTK_BOX(box), gsc_paragraph_new(line, *line == '+'   ? "added"
                                                             : *line == '-' ? "removed"
                                                                            : "dim-label"));
    }
    return box;
}

static GtkWidget *new_offer(GscProblemList *self, const GscOffer *offer)
{
    GVariant *target = g_variant_new_string(offer->source ? offer->source : offer->option);
    GtkWidget *take =
        new_button(offer->proved ? _("Apply") : offer->title,
                   offer->source ? "problems.take-source" : "problems.take-option", target);
    gtk_widget_add_css_class(take, "suggested-action");
    if (!offer->proved)
        return take;
    GtkWidget *title = gsc_paragraph_new(offer->title, "summary");
    GtkWidget *compare = new_button(_("Compare"), "kernel.compare-fix", target);
    gtk_widget_set_hexpand(title, TRUE);
    gtk_widget_set_tooltip_text(compare, _("Run it beside the original"));
    GtkBox *bar = g_object_new(GTK_TYPE_BOX, "spacing", 6, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(bar), "tools");
    gtk_box_append(bar, title);
    gtk_box_append(bar, compare);
    gtk_box_append(bar, take);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    gtk_widget_add_css_class(box, "fix");
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(bar));
    gtk_box_append(GTK_BOX(box),
                   new_diff(gsc_document_get_plan(self->document)->program->source, offer->source));
    return box;
}

/* A fix that has been proved takes the place of the general advice. */
static void add_problem(GscProblemList *self, const GscProblem *problem)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    if (problem->title)
        gtk_box_append(box, new_heading(problem));
    if (problem->message)
        gsc_box_append_words(box, problem->message, problem->title ? NULL : "dim-label");
    gboolean proved = problem->offers->len > 0 && ((GscOffer *)problem->offers->pdata[0])->proved;
    if (problem->repair && !proved)
        gsc_box_append_words(box, problem->repair, "repair");
    for (guint i = 0; i < problem->offers->len; i++)
        gtk_box_append(box, new_offer(self, g_ptr_array_index(problem->offers, i)));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(box));
}

/* An offer holds a whole source, so it would undo whatever has been typed since. */
static void enable_offers(GscProblemList *self)
{
    gboolean fresh = !gsc_checker_is_busy(gsc_document_get_checker(self->document));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "problems.take-source", fresh);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "problems.take-option", fresh);
}

static void update(GscProblemList *self)
{
    GscChecker *checker = gsc_document_get_checker(self->document);
    GPtrArray *problems = gsc_checker_get_problems(checker);
    gsc_box_remove_all(GTK_BOX(self));
    for (guint i = 0; i < problems->len; i++)
        add_problem(self, g_ptr_array_index(problems, i));
    if (gsc_checker_is_busy(checker))
        gsc_box_append_words(GTK_BOX(self), _("Checking… Escape stops, and keeps what was found."),
                             "dim-label");
    enable_offers(self);
}

GtkWidget *gsc_problem_list_new(GscDocument *document, GscEditor *editor)
{
    GscProblemList *self = g_object_new(GSC_TYPE_PROBLEM_LIST, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
    self->document = document;
    self->editor = editor;
    g_signal_connect_object(document, "edited", G_CALLBACK(enable_offers), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(gsc_document_get_checker(document), "changed", G_CALLBACK(update), self,
                            G_CONNECT_SWAPPED);
    update(self);
    return GTK_WIDGET(self);
}

static void gsc_problem_list_class_init(GscProblemListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_install_action(widget_class, "problems.jump", "(uu)", jump);
    gtk_widget_class_install_action(widget_class, "problems.take-source", "s", take_source);
    gtk_widget_class_install_action(widget_class, "problems.take-option", "s", take_option);
}

static void gsc_problem_list_init(GscProblemList *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "problems");
}
