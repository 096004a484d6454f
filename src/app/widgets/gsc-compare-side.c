#include "app/widgets/gsc-compare-side.h"

#include <glib/gi18n.h>

struct _GscCompareSide {
    AdwBin parent_instance;
    GscPane *pane;
    GtkDropDown *chooser;
    GscSession *session;
    GscSettings *settings;
    const GscVariant *variant;  /* shown unless there is a kernel owner */
    gconstpointer kernel_owner; /* the side itself, for a target that the session does not list */
    gboolean filling;
};

G_DEFINE_FINAL_TYPE(GscCompareSide, gsc_compare_side, ADW_TYPE_BIN)

GscPane *gsc_compare_side_get_pane(GscCompareSide *self)
{
    return self->pane;
}

static const GscVariant *get_variants(GscCompareSide *self)
{
    return gsc_settings_get_lesson(self->settings)->variants;
}

static guint count_variants(GscCompareSide *self)
{
    guint count = 0;
    while (get_variants(self)[count].name)
        count++;
    return count;
}

static void show_variant(GscCompareSide *self)
{
    g_autoptr(GscTarget) target = gsc_target_new_for_variant(self->variant, self->settings);
    gsc_pane_set_target(self->pane, target);
}

/* Also follows the chosen kernel as it is edited, and falls back to the variant once it is closed.
 */
static void fill_chooser(GscCompareSide *self)
{
    if (!self->settings)
        return;
    GPtrArray *kernels = gsc_session_get_kernels(self->session);
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    guint chosen = (guint)(self->variant - get_variants(self)), n_variants = count_variants(self);
    for (guint i = 0; i < n_variants; i++)
        gtk_string_list_append(titles, _(get_variants(self)[i].title));
    for (guint i = 0; i < kernels->len; i++) {
        gtk_string_list_append(titles, gsc_target_get_title(g_ptr_array_index(kernels, i)));
        if (gsc_session_get_kernel_owner(self->session, i) == self->kernel_owner)
            chosen = n_variants + i;
    }
    if (self->kernel_owner == self) {
        gtk_string_list_append(titles, gsc_target_get_title(gsc_pane_get_target(self->pane)));
        chosen = n_variants + kernels->len;
    }
    self->filling = TRUE;
    gtk_drop_down_set_model(self->chooser, G_LIST_MODEL(titles));
    gtk_drop_down_set_selected(self->chooser, chosen);
    self->filling = FALSE;
    if (self->kernel_owner == self)
        return;
    if (chosen >= n_variants) {
        gsc_pane_set_target(self->pane, g_ptr_array_index(kernels, chosen - n_variants));
    } else if (self->kernel_owner) {
        self->kernel_owner = NULL;
        show_variant(self);
    }
}

static void on_chosen(GscCompareSide *self)
{
    guint chosen = gtk_drop_down_get_selected(self->chooser);
    if (self->filling ||
        chosen >= count_variants(self) + gsc_session_get_kernels(self->session)->len)
        return;
    if (chosen < count_variants(self)) {
        self->variant = &get_variants(self)[chosen];
        self->kernel_owner = NULL;
        show_variant(self);
    } else {
        chosen -= count_variants(self);
        self->kernel_owner = gsc_session_get_kernel_owner(self->session, chosen);
        gsc_pane_set_target(self->pane,
                            g_ptr_array_index(gsc_session_get_kernels(self->session), chosen));
    }
    gsc_session_set_target(self->session, gsc_pane_get_target(self->pane));
}

void gsc_compare_side_show(GscCompareSide *self, const GscSettings *settings,
                           const GscVariant *variant)
{
    g_clear_pointer(&self->settings, gsc_settings_free);
    self->settings = gsc_settings_copy(settings);
    if (variant) {
        self->variant = variant;
        self->kernel_owner = NULL;
        fill_chooser(self);
    }
    if (!self->kernel_owner)
        show_variant(self);
}

void gsc_compare_side_show_target(GscCompareSide *self, GscTarget *target)
{
    guint index = 0;
    if (gsc_target_get_lesson(target) == gsc_settings_get_lesson(self->settings)) {
        self->variant = gsc_target_get_variant(target);
        self->kernel_owner = NULL;
    } else {
        self->kernel_owner =
            g_ptr_array_find(gsc_session_get_kernels(self->session), target, &index)
                ? gsc_session_get_kernel_owner(self->session, index)
                : self;
    }
    gsc_pane_set_target(self->pane, target);
    fill_chooser(self);
}

static void set_up_title(GtkListItemFactory *factory, GtkListItem *item, gpointer in_button)
{
    gtk_list_item_set_child(
        item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                           in_button ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL));
}

static void bind_title(GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static GtkListItemFactory *make_factory(gboolean in_button)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_title), GINT_TO_POINTER(in_button));
    g_signal_connect(factory, "bind", G_CALLBACK(bind_title), NULL);
    return factory;
}

GscCompareSide *gsc_compare_side_new(GscSession *session)
{
    GscCompareSide *self = g_object_new(GSC_TYPE_COMPARE_SIDE, NULL);
    g_autoptr(GtkListItemFactory) in_button = make_factory(TRUE);
    g_autoptr(GtkListItemFactory) in_list = make_factory(FALSE);
    self->session = g_object_ref(session);
    self->pane = gsc_pane_new(session);
    self->chooser = g_object_new(GTK_TYPE_DROP_DOWN, "factory", in_button, "list-factory", in_list,
                                 "tooltip-text", _("Choose the kernel"), NULL);
    gsc_pane_set_title_widget(self->pane, GTK_WIDGET(self->chooser));
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->pane));
    g_signal_connect_swapped(self->chooser, "notify::selected", G_CALLBACK(on_chosen), self);
    g_signal_connect_object(session, "kernels-changed", G_CALLBACK(fill_chooser), self,
                            G_CONNECT_SWAPPED);
    return self;
}

static void gsc_compare_side_dispose(GObject *object)
{
    GscCompareSide *self = GSC_COMPARE_SIDE(object);
    self->filling = TRUE;
    g_clear_pointer(&self->settings, gsc_settings_free);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(gsc_compare_side_parent_class)->dispose(object);
}

static void gsc_compare_side_class_init(GscCompareSideClass *class)
{
    G_OBJECT_CLASS(class)->dispose = gsc_compare_side_dispose;
}

static void gsc_compare_side_init(GscCompareSide *self)
{
}
