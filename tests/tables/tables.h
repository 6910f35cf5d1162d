/* Each program here prints what the manuals must agree with, as lines of "TABLE ROW". */
#pragma once

#include <getopt.h>
#include <stdio.h>

#define LIMIT(name) printf("limit %s %lld\n", #name, (long long)(name))

static inline void print_options(const char *table, const struct option *options)
{
    for (; options->name; options++)
        printf("%s %s\n", table, options->name);
}
