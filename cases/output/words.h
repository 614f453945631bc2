/* A scene's keys and columns in words, for the labels of figures and tables. */
#ifndef CASES_WORDS_H
#define CASES_WORDS_H

#include "cases/input/scene.h"
#include "reports/text.h"

phrase capitalised(const char *text);

/* "angular momentum" */
phrase probe_words(const probe *p);

/* "displacement y at tip", or "amplitude of displacement y at tip" */
phrase quantity_words(const scene *whole, const expectation *taken);

/* For a column's head: "Time step". A parameter stays as it is. */
phrase key_words(const char *key);

/* Such as "{scheme: nodal, degree: 2}", which reads as its members do. */
bool is_flat_block(const char *setting);

/* For a legend: "degree 2", "nodal" or "rho = 2.3". */
phrase setting_words(const char *key, const char *setting);

/* "h = 1/16" */
phrase size_words(double h);

#endif
