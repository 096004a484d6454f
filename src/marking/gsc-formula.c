#include "marking/gsc-formula.h"

#include "model/gsc-experiment.h"

#include <math.h>

static gboolean accept_word(const char **at, const char *word)
{
    while (g_ascii_isspace(**at))
        (*at)++;
    if (strncmp(*at, word, strlen(word)) != 0)
        return FALSE;
    *at += strlen(word);
    return TRUE;
}

/* factor = "groups" | "group" | "n" | number */
static double read_factor(const char **at, GscSizes sizes)
{
    if (accept_word(at, "groups"))
        return sizes.n > 0 ? (double)gsc_divide_up(sizes.n, sizes.group) : NAN;
    if (accept_word(at, "group"))
        return (double)sizes.group;
    if (accept_word(at, "n"))
        return sizes.n > 0 ? (double)sizes.n : NAN;
    const char *start = *at;
    double number = g_ascii_strtod(start, (char **)at);
    return *at > start ? number : NAN;
}

/* product = factor { "*" factor } */
static double read_product(const char **at, GscSizes sizes)
{
    double value = read_factor(at, sizes);
    while (accept_word(at, "*"))
        value *= read_factor(at, sizes);
    return value;
}

/* formula = product { ("+" | "-") product } */
double gsc_sizes_evaluate(const char *text, GscSizes sizes)
{
    double value = read_product(&text, sizes);
    for (;;) {
        if (accept_word(&text, "+"))
            value += read_product(&text, sizes);
        else if (accept_word(&text, "-"))
            value -= read_product(&text, sizes);
        else
            return *text == '\0' && isfinite(value) ? value : NAN;
    }
}
