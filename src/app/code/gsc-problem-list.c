#include "app/code/gsc-problem-list.h"

#include "app/widgets/gsc-widgets.h"
#include "model/gsc-source.h"

#include <glib/gi18n.h>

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

static void make_plain(GtkWidget *widget, const char *name, GVariant *parameter)
{
    GscProblemList *self = GSC_PROBLEM_LIST(widget);
    g_autofree char *plain = gsc_source_make_plain(gsc_document_get_draft(self->document)->source);
    gsc_editor_replace_text(self->editor, plain);
}

static GtkWidget *new_heading(const GscProblem *problem)
{
    static const char *const icons[] = {[GSC_TONE_NEUTRAL] = "dialog-information-symbolic",
                                        [GSC_TONE_GOOD] = "object-select-symbolic",
                                        [GSC_TONE_DOUBTFUL] = "dialog-question-symbolic",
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
        gtk_box_append(box, g_object_new(GTK_TYPE_BUTTON, "label", label, "valign",
                                         GTK_ALIGN_CENTER, "action-target",
                                         g_variant_new("(uu)", problem->lines[l], problem->column),
                                         "action-name", "problems.jump", NULL));
    }
    gtk_widget_add_css_class(GTK_WIDGET(box), "tools");
    return GTK_WIDGET(box);
}

static void add_words(GtkBox *box, const char *text, const char *style)
{
    GtkWidget *label = gsc_paragraph_new(text, style);
    /* For copying with the mouse; the Tab key goes from button to button. */
    g_object_set(label, "selectable", TRUE, "focusable", FALSE, NULL);
    gtk_box_append(box, label);
}

static void add_problem(GscProblemList *self, const GscProblem *problem)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    if (problem->title)
        gtk_box_append(box, new_heading(problem));
    if (problem->message)
        add_words(box, problem->message, problem->title ? NULL : "dim-label");
    if (problem->repair)
        add_words(box, problem->repair, "repair");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(box));
}

static void offer_plain_source(GscProblemList *self)
{
    const char *source = gsc_document_get_draft(self->document)->source;
    g_autofree char *plain = gsc_source_make_plain(source);
    if (!g_str_equal(plain, source))
        gtk_box_append(GTK_BOX(self),
                       g_object_new(GTK_TYPE_BUTTON, "label", _("Replace All Such Characters"),
                                    "halign", GTK_ALIGN_START, "action-name", "problems.make-plain",
                                    NULL));
}

static void update(GscProblemList *self)
{
    gsc_box_remove_all(GTK_BOX(self));
    if (gsc_document_is_checking(self->document)) {
        add_words(GTK_BOX(self), _("Checking…"), "dim-label");
        return;
    }
    GPtrArray *problems = gsc_document_get_problems(self->document);
    for (guint i = 0; i < problems->len; i++)
        add_problem(self, g_ptr_array_index(problems, i));
    offer_plain_source(self);
}

GtkWidget *gsc_problem_list_new(GscDocument *document, GscEditor *editor)
{
    GscProblemList *self = g_object_new(GSC_TYPE_PROBLEM_LIST, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
    self->document = document;
    self->editor = editor;
    g_signal_connect_object(document, "checked", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    update(self);
    return GTK_WIDGET(self);
}

static void gsc_problem_list_class_init(GscProblemListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_install_action(widget_class, "problems.jump", "(uu)", jump);
    gtk_widget_class_install_action(widget_class, "problems.make-plain", NULL, make_plain);
}

static void gsc_problem_list_init(GscProblemList *self)
{
    gtk_widget_add_css_class(GTK_WIDGET(self), "problems");
}
