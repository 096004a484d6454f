#include "app/shell/gsc-scale-bin.h"

#include <math.h>

#define FITTING_STEP 0.97

struct _GscScaleBin {
    AdwBin parent_instance;
    double least, most;
};

G_DEFINE_FINAL_TYPE(GscScaleBin, gsc_scale_bin, ADW_TYPE_BIN)

void gsc_scale_bin_set_range(GscScaleBin *self, double least, double most)
{
    self->least = least;
    self->most = most;
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static int get_minimum(GtkWidget *widget, GtkOrientation orientation, int for_size)
{
    int minimum = 0;
    gtk_widget_measure(widget, orientation, for_size, &minimum, NULL, NULL, NULL);
    return minimum;
}

static int shrink(int size, double scale)
{
    return (int)ceil(size / scale);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    GscScaleBin *self = GSC_SCALE_BIN(widget);
    GtkWidget *child = adw_bin_get_child(ADW_BIN(self));
    if (for_size >= 0 && orientation == GTK_ORIENTATION_VERTICAL)
        for_size =
            MAX(shrink(for_size, self->least), get_minimum(child, GTK_ORIENTATION_HORIZONTAL, -1));
    else
        for_size = -1;
    *minimum = *natural = (int)ceil(get_minimum(child, orientation, for_size) * self->least);
}

static gboolean fits(GtkWidget *child, int width, int height)
{
    return get_minimum(child, GTK_ORIENTATION_HORIZONTAL, -1) <= width &&
           get_minimum(child, GTK_ORIENTATION_VERTICAL, width) <= height;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GscScaleBin *self = GSC_SCALE_BIN(widget);
    GtkWidget *child = adw_bin_get_child(ADW_BIN(self));
    double scale = self->most;
    while (scale > self->least && !fits(child, shrink(width, scale), shrink(height, scale)))
        scale = MAX(scale * FITTING_STEP, self->least);
    gtk_widget_allocate(child, shrink(width, scale), shrink(height, scale), -1,
                        gsk_transform_scale(NULL, (float)scale, (float)scale));
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void gsc_scale_bin_class_init(GscScaleBinClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
    widget_class->get_request_mode = get_request_mode;
}

static void gsc_scale_bin_init(GscScaleBin *self)
{
    self->least = self->most = 1;
    gtk_widget_set_layout_manager(GTK_WIDGET(self), NULL);
}
