/* A document's source, with a search bar, and its problems marked on their lines. Emits
 * "line-changed" when the cursor goes to another line. */
#pragma once

#include "app/code/gsc-document.h"

#include <adwaita.h>

#define GSC_TYPE_EDITOR (gsc_editor_get_type())
G_DECLARE_FINAL_TYPE(GscEditor, gsc_editor, GSC, EDITOR, AdwBin)

GscEditor *gsc_editor_new(GscDocument *document);
/* Puts the cursor there and takes the focus. Column 0 is the line's first word. */
void gsc_editor_jump(GscEditor *self, guint line, guint column);
/* To the next line with a problem after the cursor's, or else to the first. */
void gsc_editor_jump_to_next_problem(GscEditor *self);
void gsc_editor_find(GscEditor *self);
/* One step for undo. */
void gsc_editor_replace_text(GscEditor *self, const char *text);
guint gsc_editor_get_line(GscEditor *self); /* the cursor's, from 1 */
/* Lights one line and scrolls to it, without moving the cursor; 0 lights none. */
void gsc_editor_light_line(GscEditor *self, guint line);
/* GscLineCost for a margin, or NULL for none. */
void gsc_editor_show_costs(GscEditor *self, GArray *costs);
