/* libarchive, which reads workbooks and authors' uploads. It is loaded when first needed. */
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include "base/library.h"

/* clang-format off */
#define LIBARCHIVE_FUNCTIONS(apply)                 \
    apply(archive_entry_filetype)                   \
    apply(archive_entry_hardlink)                   \
    apply(archive_entry_is_encrypted)               \
    apply(archive_entry_pathname)                   \
    apply(archive_entry_set_perm)                   \
    apply(archive_entry_size)                       \
    apply(archive_entry_symlink)                    \
    apply(archive_error_string)                     \
    apply(archive_read_data)                        \
    apply(archive_read_extract)                     \
    apply(archive_read_free)                        \
    apply(archive_read_new)                         \
    apply(archive_read_next_header)                 \
    apply(archive_read_open_filename)               \
    apply(archive_read_open_memory)                 \
    apply(archive_read_support_filter_bzip2)        \
    apply(archive_read_support_filter_gzip)         \
    apply(archive_read_support_filter_xz)           \
    apply(archive_read_support_filter_zstd)         \
    apply(archive_read_support_format_tar)          \
    apply(archive_read_support_format_zip_seekable)
/* clang-format on */

typedef struct {
    LIBARCHIVE_FUNCTIONS(LIBRARY_POINTER)
} Libarchive;

/* Its functions, once libarchive_load() has succeeded. */
extern Libarchive libarchive;

bool libarchive_load(Error *error);
