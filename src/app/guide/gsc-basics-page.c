#include "app/guide/gsc-basics-page.h"

#include "app/guide/gsc-guide-bar.h"
#include "app/widgets/gsc-widgets.h"
#include "draw/basics/gsc-basics.h"
#include "draw/gsc-image-export.h"

#include <glib/gi18n.h>

struct _GscBasicsPage {
    AdwBin parent_instance;

    /* Template */
    GscGuideBar *bar;
    GtkWidget *picture;
    GtkLabel *readout;
    GtkAdjustment *items, *local, *units;

    GscBasics basics;
    double pointer_x, pointer_y;
};

static void page_init(GscPageInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(GscBasicsPage, gsc_basics_page, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(GSC_TYPE_PAGE, page_init))

static const struct {
    const char *title, *text;
} steps[GSC_N_TOPICS] = {
    [GSC_TOPIC_ITEMS] = {N_("A launch runs one kernel as many work-items"),
                         N_("Every item runs the same code, and finds its share of the work by its "
                            "id. Point at an item, or use the arrow keys, to see its ids.")},
    [GSC_TOPIC_GROUPS] = {N_("Items come in work-groups"),
                          N_("The groups are all of one size, so the host rounds the number of "
                             "items up. The kernel must keep the spare items away from the data.")},
    [GSC_TOPIC_GLOBAL] = {N_("Global memory belongs to everybody"),
                          N_("Any item can read and write any cell, and the values outlast the "
                             "launch. Nothing stops two items from writing the same cell.")},
    [GSC_TOPIC_LOCAL] = {N_("Local memory and barriers belong to one group"),
                         N_("A group’s items share fast local memory, and at a barrier they wait "
                            "for each other. Neither reaches past the edge of the group.")},
    [GSC_TOPIC_UNITS] = {N_("Groups run in no promised order"),
                         N_("A group starts when a compute unit has room, so some may finish "
                            "before others begin. Only the end of the launch waits for them all.")},
};

static void select_item(GscBasicsPage *self, int item)
{
    self->basics.selected = (guint)CLAMP(item, 0, (int)gsc_basics_count_range(&self->basics) - 1);
    g_autofree char *readout = gsc_basics_describe_selected(&self->basics);
    g_autofree char *summary = gsc_basics_describe(&self->basics);
    g_autofree char *description = g_strjoin(" ", summary, readout, NULL);
    gtk_label_set_text(self->readout, readout);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->picture),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
    gtk_widget_queue_draw(self->picture);
}

static void on_sizes_changed(GscBasicsPage *self)
{
    self->basics.items = (guint)gtk_adjustment_get_value(self->items);
    self->basics.local = (guint)gtk_adjustment_get_value(self->local);
    self->basics.units = (guint)gtk_adjustment_get_value(self->units);
    select_item(self, (int)self->basics.selected);
}

static void on_pointed(GscBasicsPage *self, double x, double y)
{
    /* GTK repeats a resting pointer's position after each layout, which would undo the keys. */
    if (x == self->pointer_x && y == self->pointer_y)
        return;
    self->pointer_x = x;
    self->pointer_y = y;
    int item = gsc_basics_find_item(&self->basics, gtk_widget_get_width(self->picture),
                                    gtk_widget_get_height(self->picture), x, y);
    if (item >= 0 && item != (int)self->basics.selected)
        select_item(self, item);
}

static gboolean on_key(GscBasicsPage *self, guint key)
{
    int item = (int)self->basics.selected;
    if (key == GDK_KEY_Left || key == GDK_KEY_Right)
        select_item(self, item + (key == GDK_KEY_Right ? 1 : -1));
    else if (key == GDK_KEY_Home || key == GDK_KEY_End)
        select_item(self, key == GDK_KEY_End ? G_MAXINT : 0);
    else
        return FALSE;
    return TRUE;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
    gsc_basics_paint(&GSC_BASICS_PAGE(self)->basics, cr, gsc_widgets_get_theme(), width, height);
}

static void show_topic(GscBasicsPage *self, GscTopic topic)
{
    self->basics.topic = topic;
    gsc_guide_bar_show(self->bar, topic, GSC_N_TOPICS, _(steps[topic].title), _(steps[topic].text),
                       _("Next Lesson"));
    gsc_guide_bar_set_can_go_back(self->bar, topic > 0);
    gtk_widget_queue_draw(self->picture);
}

static void page_advance(GscPage *page, int direction)
{
    GscBasicsPage *self = GSC_BASICS_PAGE(page);
    int topic = (int)self->basics.topic + direction;
    if (topic >= GSC_N_TOPICS)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.guide", "s", gsc_lesson_list()[0]->name);
    else
        show_topic(self, MAX(topic, 0));
}

static void paint_slide(cairo_t *cr, const GscTheme *theme, double width, double height, guint page,
                        gpointer data)
{
    GscBasics basics = *(const GscBasics *)data;
    basics.topic = page;
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    g_autofree char *readout = gsc_basics_describe_selected(&basics);
    GscRect area = gsc_rect_inset((GscRect){0, 0, width, height}, 28, 14);
    gsc_pen_fit(&pen, (GscRect){area.x, area.y, area.width, 36}, 25, GSC_TEXT_LEFT | GSC_TEXT_BOLD,
                theme->ink, _(steps[page].title));
    gsc_pen_paragraph(&pen, (GscRect){area.x, area.y + 40, area.width, 48}, 16, 0, theme->ink,
                      _(steps[page].text));
    gsc_pen_fit(&pen, (GscRect){area.x, area.y + area.height - 28, area.width, 28}, 16,
                GSC_TEXT_BOLD, theme->ink, readout);
    cairo_save(cr);
    cairo_translate(cr, area.x, area.y + 90);
    gsc_basics_paint(&basics, cr, theme, area.width, area.height - 124);
    cairo_restore(cr);
}

/* A PDF has a page for each step up to the one in sight. */
static gboolean page_export(GscPage *page, const char *path, GError **error)
{
    GscBasics *basics = &GSC_BASICS_PAGE(page)->basics;
    GscImageExport sheet = {gsc_widgets_get_theme(), 1280,        720,
                            basics->topic + 1,       paint_slide, basics};
    return gsc_image_export_write(&sheet, path, error);
}

static void page_init(GscPageInterface *interface)
{
    interface->advance = page_advance;
    interface->export = page_export;
}

GtkWidget *gsc_basics_page_new(GscSession *session)
{
    return g_object_new(GSC_TYPE_BASICS_PAGE, NULL);
}

static gboolean take_focus(GtkWidget *picture, GdkFrameClock *clock, gpointer data)
{
    gtk_widget_grab_focus(picture);
    return G_SOURCE_REMOVE;
}

/* The stack of pages moves the focus after mapping one, so this waits for the next frame. */
static void gsc_basics_page_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(gsc_basics_page_parent_class)->map(widget);
    gtk_widget_add_tick_callback(GSC_BASICS_PAGE(widget)->picture, take_focus, NULL, NULL);
}

static void gsc_basics_page_class_init(GscBasicsPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->map = gsc_basics_page_map;
    g_type_ensure(GSC_TYPE_GUIDE_BAR);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                GSC_RESOURCE_PATH "/gsc-basics-page.ui");
    gtk_widget_class_bind_template_child(widget_class, GscBasicsPage, bar);
    gtk_widget_class_bind_template_child(widget_class, GscBasicsPage, picture);
    gtk_widget_class_bind_template_child(widget_class, GscBasicsPage, readout);
    gtk_widget_class_bind_template_child(widget_class, GscBasicsPage, items);
    gtk_widget_class_bind_template_child(widget_class, GscBasicsPage, local);
    gtk_widget_class_bind_template_child(widget_class, GscBasicsPage, units);
    gtk_widget_class_bind_template_callback(widget_class, on_sizes_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_pointed);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
}

static void gsc_basics_page_init(GscBasicsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->picture), draw, self, NULL);
    gsc_widget_follow_theme(self->picture);
    self->basics.selected = 6;
    on_sizes_changed(self);
    show_topic(self, GSC_TOPIC_ITEMS);
}
