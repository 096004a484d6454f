/* What a watched program's host code did wrong, in words. */
#pragma once

#include "analysis/watch/gsc-command-order.h"
#include "model/gsc-finding.h"

GscFinding *gsc_host_words_explain(const GscCapture *capture, const GscMistake *mistake);
/* Sentences on how the program ended, its failed calls, and what the capture lacks. */
GPtrArray *gsc_host_words_list_notes(const GscCapture *capture);
/* A command with its queue, where there are several, and its place in the program. */
char *gsc_host_words_locate(const GscCapture *capture, guint command);
