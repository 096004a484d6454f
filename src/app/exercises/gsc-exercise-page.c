#include "app/exercises/gsc-exercise-page.h"

#include "app/exercises/gsc-exercise-view.h"
#include "app/widgets/gsc-widgets.h"
#include "base/gsc-error.h"

#include <glib/gi18n.h>

#define SAVE_DELAY_MS 1000

typedef struct {
    GscExercise *exercise;
    GscProgressEntry entry;
    gboolean unsaved;
} Work;

struct _GscExercisePage {
    AdwBin parent_instance;

    /* Template. */
    GtkStack *stack;
    GtkWidget *notice, *afresh;
    GtkLabel *notice_text, *tally;
    GtkListBox *break_list, *repair_list, *write_list;
    AdwBin *view_bin;

    /* Owned. */
    GscSession *session;
    char *progress_path;
    GPtrArray *works; /* Work; each lives as long as the page */
    guint save_source;

    Work *current; /* the one last opened, or NULL */
};

static void page_init(GscPageInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(GscExercisePage, gsc_exercise_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

static void work_free(gpointer data)
{
    Work *work = data;
    gsc_exercise_unref(work->exercise);
    g_free(work->entry.answer);
    g_free(work);
}

/* NULL while the list is in sight. */
static GscExerciseView *get_view(gpointer page)
{
    return GSC_EXERCISE_VIEW(adw_bin_get_child(GSC_EXERCISE_PAGE(page)->view_bin));
}

static void show_trouble(GscExercisePage *self, const GError *error)
{
    g_auto(GStrv) files = error ? gsc_progress_store_list_files(self->progress_path, NULL) : NULL;
    g_autofree char *text =
        error ? g_strdup_printf(_("Your progress is not being saved. %s"), error->message) : NULL;
    gsc_label_set_or_hide(self->notice_text, text);
    gtk_widget_set_visible(self->afresh, files == NULL);
    gtk_widget_set_visible(self->notice, error != NULL);
}

static void save(GscExercisePage *self)
{
    g_clear_handle_id(&self->save_source, g_source_remove);
    for (guint i = 0; i < self->works->len; i++) {
        Work *work = g_ptr_array_index(self->works, i);
        g_autoptr(GError) error = NULL;
        if (work->unsaved) {
            work->unsaved = !gsc_progress_store_write(self->progress_path, work->exercise,
                                                      &work->entry, &error);
            show_trouble(self, error);
        }
    }
}

static void on_save_due(gpointer data)
{
    GscExercisePage *self = data;
    self->save_source = 0;
    save(self);
}

static void on_entry_changed(GscExercisePage *self)
{
    self->current->unsaved = TRUE;
    if (self->save_source == 0)
        self->save_source = g_timeout_add_once(SAVE_DELAY_MS, on_save_due, self);
}

static void on_afresh(GscExercisePage *self)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *aside = gsc_progress_store_set_aside(self->progress_path, &error);
    show_trouble(self, error);
    if (!aside)
        return;
    g_autofree char *name = g_filename_display_name(aside);
    g_autofree char *message = g_strdup_printf(_("The old file is kept as “%s”."), name);
    gsc_session_tell(self->session, message);
    save(self);
}

/* Takes over the exercise. One that is there already is replaced, as its files may have changed. */
static Work *add_work(GscExercisePage *self, GscExercise *exercise)
{
    for (guint i = 0; i < self->works->len; i++) {
        Work *work = g_ptr_array_index(self->works, i);
        if (g_str_equal(work->exercise->name, exercise->name) &&
            g_strcmp0(work->exercise->path, exercise->path) == 0) {
            gsc_exercise_unref(work->exercise);
            work->exercise = exercise;
            return work;
        }
    }
    Work *work = g_new0(Work, 1);
    work->exercise = exercise;
    gsc_progress_store_read(self->progress_path, exercise, &work->entry, NULL);
    g_ptr_array_add(self->works, work);
    return work;
}

static GtkWidget *make_row(Work *work)
{
    const GscExercise *exercise = work->exercise;
    g_autofree char *file = exercise->path ? g_filename_display_basename(exercise->path) : NULL;
    g_autofree char *title = g_markup_escape_text(exercise->title, -1);
    g_autofree char *name = g_markup_escape_text(file ? file : exercise->name, -1);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", name,
                                  "activatable", TRUE, NULL);
    g_object_set_data(G_OBJECT(row), "work", work);
    if (work->entry.passed || work->entry.answer) {
        GtkWidget *badge = g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, NULL);
        gtk_widget_add_css_class(badge, "badge");
        gsc_label_set_badge(GTK_LABEL(badge),
                            work->entry.passed
                                ? (GscBadge){g_strconcat("✓ ", _("Passed"), NULL), GSC_TONE_GOOD}
                                : (GscBadge){g_strdup(_("Begun")), GSC_TONE_NEUTRAL});
        adw_action_row_add_suffix(ADW_ACTION_ROW(row), badge);
    }
    return row;
}

static void show_list(GscExercisePage *self)
{
    GtkListBox *lists[GSC_N_SORTS] = {self->break_list, self->repair_list, self->write_list};
    for (GscSort sort = 0; sort < GSC_N_SORTS; sort++) {
        for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(lists[sort], 0));)
            gtk_list_box_remove(lists[sort], GTK_WIDGET(row));
    }
    gtk_stack_set_visible_child_name(self->stack, "list");
    guint passed = 0;
    for (guint i = 0; i < self->works->len; i++) {
        Work *work = g_ptr_array_index(self->works, i);
        GtkWidget *row = make_row(work);
        gtk_list_box_append(lists[work->exercise->sort], row);
        passed += work->entry.passed;
        if (work == self->current)
            gtk_widget_grab_focus(row);
    }
    g_autofree char *tally = g_strdup_printf(_("Passed: %u of %u"), passed, self->works->len);
    gtk_label_set_text(self->tally, tally);
}

static void set_view(GscExercisePage *self, GscExerciseView *view)
{
    if (get_view(self))
        gsc_exercise_view_close(get_view(self));
    adw_bin_set_child(self->view_bin, GTK_WIDGET(view));
    save(self);
}

static void show_work(GscExercisePage *self, Work *work)
{
    GscExerciseView *view = gsc_exercise_view_new(self->session, work->exercise, &work->entry);
    set_view(self, view);
    self->current = work;
    g_signal_connect_object(view, "entry-changed", G_CALLBACK(on_entry_changed), self,
                            G_CONNECT_SWAPPED);
    gtk_stack_set_visible_child_name(self->stack, "exercise");
    gtk_widget_grab_focus(GTK_WIDGET(view));
}

static void on_row_activated(GscExercisePage *self, GObject *row)
{
    show_work(self, g_object_get_data(row, "work"));
}

void gsc_exercise_page_open(GscExercisePage *self, const char *name)
{
    g_autoptr(GError) error = NULL;
    GscExercise *exercise = gsc_exercise_open(name, &error);
    if (!exercise) {
        gsc_widget_show_error(GTK_WIDGET(self), _("Cannot Open"), error->message);
        return;
    }
    show_work(self, add_work(self, exercise));
    if (exercise->path)
        on_entry_changed(self); /* an entry is what brings it back to the list next time */
}

static void open_chosen(GtkWidget *widget, const char *path)
{
    gsc_exercise_page_open(GSC_EXERCISE_PAGE(widget), path);
}

static void ask_to_open(GtkWidget *widget, const char *action, GVariant *parameter)
{
    gsc_widget_ask_for_file(widget, _("Open an Exercise"), NULL,
                            (const char *[]){"*" GSC_EXERCISE_EXTENSION, NULL}, open_chosen);
}

static void go_back(GtkWidget *widget, const char *action, GVariant *parameter)
{
    show_list(GSC_EXERCISE_PAGE(widget));
    set_view(GSC_EXERCISE_PAGE(widget), NULL);
}

static void go_on(GtkWidget *widget, const char *action, GVariant *parameter)
{
    GscExercisePage *self = GSC_EXERCISE_PAGE(widget);
    guint index = 0;
    if (g_ptr_array_find(self->works, self->current, &index) && index + 1 < self->works->len)
        show_work(self, g_ptr_array_index(self->works, index + 1));
    else
        go_back(widget, action, parameter);
}

static void run(GscPage *page)
{
    if (get_view(page))
        gsc_exercise_view_mark(get_view(page));
    else
        gsc_session_tell(GSC_EXERCISE_PAGE(page)->session, _("Choose an exercise first."));
}

static void stop(GscPage *page)
{
    if (get_view(page))
        gsc_exercise_view_stop(get_view(page));
}

static void advance(GscPage *page, int direction)
{
    if (get_view(page))
        gsc_exercise_view_advance(get_view(page), direction);
}

static gboolean export(GscPage *page, const char *path, GError **error)
{
    GscStepView *board = get_view(page) ? gsc_exercise_view_get_board(get_view(page)) : NULL;
    return board ? gsc_step_view_export(board, path, error)
                 : gsc_fail(error, GSC_ERROR_INPUT, _("Only an exercise to break has a picture."));
}

static void page_init(GscPageInterface *interface)
{
    interface->run = run;
    interface->stop = stop;
    interface->advance = advance;
    interface->export = export;
}

GtkWidget *gsc_exercise_page_new(GscSession *session)
{
    GscExercisePage *self = g_object_new(GSC_TYPE_EXERCISE_PAGE, NULL);
    self->session = g_object_ref(session);
    g_autoptr(GPtrArray) bundled = gsc_exercise_list();
    for (guint i = 0; i < bundled->len; i++)
        add_work(self, gsc_exercise_ref(g_ptr_array_index(bundled, i)));

    g_autoptr(GError) error = NULL;
    g_auto(GStrv) files = gsc_progress_store_list_files(self->progress_path, &error);
    for (char **file = files; file && *file; file++) {
        /* One that is gone, as on a memory stick, keeps its entry for when it is back. */
        GscExercise *exercise = gsc_exercise_open(*file, NULL);
        if (exercise)
            add_work(self, exercise);
    }
    show_trouble(self, error);
    show_list(self);
    return GTK_WIDGET(self);
}

static void gsc_exercise_page_dispose(GObject *object)
{
    GscExercisePage *self = GSC_EXERCISE_PAGE(object);
    if (self->session)
        set_view(self, NULL);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(gsc_exercise_page_parent_class)->dispose(object);
}

static void gsc_exercise_page_finalize(GObject *object)
{
    GscExercisePage *self = GSC_EXERCISE_PAGE(object);
    g_ptr_array_unref(self->works);
    g_free(self->progress_path);
    G_OBJECT_CLASS(gsc_exercise_page_parent_class)->finalize(object);
}

static void gsc_exercise_page_class_init(GscExercisePageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = gsc_exercise_page_dispose;
    G_OBJECT_CLASS(class)->finalize = gsc_exercise_page_finalize;
    gtk_widget_class_install_action(widget_class, "exercises.open", NULL, ask_to_open);
    gtk_widget_class_install_action(widget_class, "exercises.back", NULL, go_back);
    gtk_widget_class_install_action(widget_class, "exercises.next", NULL, go_on);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-exercise-page.ui");
    gtk_widget_class_bind_template_child(widget_class, GscExercisePage, stack);
    gtk_widget_class_bind_template_child(widget_class, GscExercisePage, notice);
    gtk_widget_class_bind_template_child(widget_class, GscExercisePage, afresh);
    gtk_widget_class_bind_template_child(widget_class, GscExercisePage, notice_text);
    gtk_widget_class_bind_template_child(widget_class, GscExercisePage, tally);
    gtk_widget_class_bind_template_child(widget_class, GscExercisePage, break_list);
    gtk_widget_class_bind_template_child(widget_class, GscExercisePage, repair_list);
    gtk_widget_class_bind_template_child(widget_class, GscExercisePage, write_list);
    gtk_widget_class_bind_template_child(widget_class, GscExercisePage, view_bin);
    gtk_widget_class_bind_template_callback(widget_class, on_afresh);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
    gtk_widget_class_bind_template_callback(widget_class, save);
}

static void gsc_exercise_page_init(GscExercisePage *self)
{
    self->progress_path = gsc_progress_store_get_path();
    self->works = g_ptr_array_new_with_free_func(work_free);
    gtk_widget_init_template(GTK_WIDGET(self));
}
