#include "app/widgets/gsc-session.h"

#include "engine/gsc-choose.h"

struct _GscSession {
    GObject parent_instance;
    GPtrArray *engines;
    GscDevice *engine; /* one of them */
    char *driver_problem;
    GscSchedule schedule;
    gboolean widen, presenting;
    GscTarget *target;
    GPtrArray *kernels, *kernel_owners;
};

G_DEFINE_FINAL_TYPE(GscSession, gsc_session, G_TYPE_OBJECT)

enum {
    ENGINE_CHANGED,
    TARGET_CHANGED,
    KERNELS_CHANGED,
    PAGE_WANTED,
    MOVES_WANTED,
    MESSAGE,
    N_SIGNALS
};
enum {
    PROP_WIDEN = 1,
    PROP_PRESENTING
};

static guint signals[N_SIGNALS];

static void list_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    GError *error = NULL;
    GPtrArray *devices = gsc_engine_list_devices(cancellable, &error);
    if (devices)
        g_task_return_pointer(task, devices, (GDestroyNotify)g_ptr_array_unref);
    else
        g_task_return_error(task, error);
}

static void on_listed(GObject *source, GAsyncResult *result, gpointer data)
{
    GscSession *self = GSC_SESSION(source);
    g_autoptr(GError) error = NULL;
    self->engines = g_task_propagate_pointer(G_TASK(result), &error);
    if (!self->engines) {
        self->engines = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_device_unref);
        self->driver_problem = g_strdup(error->message);
    }
    g_ptr_array_add(self->engines, gsc_device_new_simulator());
    self->engine = gsc_choose_default(self->engines);
    if (self->engine->kind == GSC_DEVICE_CPU && !self->widen) {
        g_object_set(self, "widen", TRUE, NULL);
    } else {
        g_signal_emit(self, signals[ENGINE_CHANGED], 0);
    }
}

GscSession *gsc_session_new(void)
{
    return g_object_new(GSC_TYPE_SESSION, NULL);
}

void gsc_session_list_engines(GscSession *self)
{
    g_autoptr(GTask) task = g_task_new(self, NULL, on_listed, NULL);
    g_task_run_in_thread(task, list_in_thread);
}

GPtrArray *gsc_session_get_engines(GscSession *self)
{
    return self->engines;
}

GscDevice *gsc_session_get_engine(GscSession *self)
{
    return self->engine;
}

const char *gsc_session_get_driver_problem(GscSession *self)
{
    return self->driver_problem;
}

GscSchedule gsc_session_get_schedule(GscSession *self)
{
    return self->schedule;
}

gboolean gsc_session_get_widen(GscSession *self)
{
    return self->widen;
}

gboolean gsc_session_get_presenting(GscSession *self)
{
    return self->presenting;
}

gboolean gsc_schedules_equal(GscSchedule a, GscSchedule b)
{
    return a.kind == b.kind && a.units == b.units && a.seed == b.seed &&
           a.sub_group_size == b.sub_group_size;
}

void gsc_session_choose(GscSession *self, GscDevice *engine, GscSchedule schedule)
{
    if (engine == self->engine && gsc_schedules_equal(schedule, self->schedule))
        return;
    self->engine = engine;
    self->schedule = schedule;
    g_signal_emit(self, signals[ENGINE_CHANGED], 0);
}

GscTarget *gsc_session_get_target(GscSession *self)
{
    return self->target;
}

void gsc_session_set_target(GscSession *self, GscTarget *target)
{
    if (target == self->target)
        return;
    g_clear_pointer(&self->target, gsc_target_unref);
    self->target = gsc_target_ref(target);
    g_signal_emit(self, signals[TARGET_CHANGED], 0);
}

GPtrArray *gsc_session_get_kernels(GscSession *self)
{
    return self->kernels;
}

gconstpointer gsc_session_get_kernel_owner(GscSession *self, guint index)
{
    return g_ptr_array_index(self->kernel_owners, index);
}

void gsc_session_set_kernel(GscSession *self, gconstpointer owner, GscTarget *target)
{
    guint index = self->kernels->len;
    if (g_ptr_array_find(self->kernel_owners, owner, &index)) {
        g_ptr_array_remove_index(self->kernel_owners, index);
        g_ptr_array_remove_index(self->kernels, index);
    }
    if (target) {
        g_ptr_array_insert(self->kernel_owners, (int)index, (gpointer)owner);
        g_ptr_array_insert(self->kernels, (int)index, gsc_target_ref(target));
    }
    g_signal_emit(self, signals[KERNELS_CHANGED], 0);
}

void gsc_session_show_page(GscSession *self, const char *name)
{
    g_signal_emit(self, signals[PAGE_WANTED], 0, name);
}

void gsc_session_step_through(GscSession *self, GscTarget *target, GArray *moves)
{
    gsc_session_set_target(self, target);
    gsc_session_show_page(self, "step");
    if (moves)
        g_signal_emit(self, signals[MOVES_WANTED], 0, moves);
}

void gsc_session_tell(GscSession *self, const char *message)
{
    g_signal_emit(self, signals[MESSAGE], 0, message);
}

static void gsc_session_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    GscSession *self = GSC_SESSION(object);
    g_value_set_boolean(value, id == PROP_WIDEN ? self->widen : self->presenting);
}

static void gsc_session_set_property(GObject *object, guint id, const GValue *value,
                                     GParamSpec *spec)
{
    GscSession *self = GSC_SESSION(object);
    gboolean *flag = id == PROP_WIDEN ? &self->widen : &self->presenting;
    if (*flag == g_value_get_boolean(value))
        return;
    *flag = g_value_get_boolean(value);
    g_object_notify_by_pspec(object, spec);
    if (id == PROP_WIDEN)
        g_signal_emit(self, signals[ENGINE_CHANGED], 0);
}

static void gsc_session_finalize(GObject *object)
{
    GscSession *self = GSC_SESSION(object);
    g_clear_pointer(&self->engines, g_ptr_array_unref);
    g_clear_pointer(&self->target, gsc_target_unref);
    g_ptr_array_unref(self->kernels);
    g_ptr_array_unref(self->kernel_owners);
    g_free(self->driver_problem);
    G_OBJECT_CLASS(gsc_session_parent_class)->finalize(object);
}

static guint add_signal(const char *name, GType argument)
{
    return g_signal_new(name, GSC_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        argument != G_TYPE_NONE, argument);
}

static void gsc_session_class_init(GscSessionClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = gsc_session_get_property;
    object_class->set_property = gsc_session_set_property;
    object_class->finalize = gsc_session_finalize;
    GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
    g_object_class_install_property(object_class, PROP_WIDEN,
                                    g_param_spec_boolean("widen", NULL, NULL, FALSE, flags));
    g_object_class_install_property(object_class, PROP_PRESENTING,
                                    g_param_spec_boolean("presenting", NULL, NULL, FALSE, flags));
    signals[ENGINE_CHANGED] = add_signal("engine-changed", G_TYPE_NONE);
    signals[TARGET_CHANGED] = add_signal("target-changed", G_TYPE_NONE);
    signals[KERNELS_CHANGED] = add_signal("kernels-changed", G_TYPE_NONE);
    signals[PAGE_WANTED] = add_signal("page-wanted", G_TYPE_STRING);
    signals[MOVES_WANTED] = add_signal("moves-wanted", G_TYPE_POINTER);
    signals[MESSAGE] = add_signal("message", G_TYPE_STRING);
}

static void gsc_session_init(GscSession *self)
{
    self->schedule = GSC_SCHEDULE_DEFAULT;
    self->kernels = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_target_unref);
    self->kernel_owners = g_ptr_array_new();
}
