#include "client/lib/download.h"

#include <string.h>

#include "common/basics.h"

// Bytes of the server's file, and where they go in ours. The two are laid out differently if their
// zstds differ.
struct pack_gap {
    struct pack_range range;
    size_t place;
};

static struct pack_gap *gap_at(const struct pack_download *download, size_t index) {
    return (struct pack_gap *)download->gaps.bytes + index;
}

static size_t gap_count(const struct pack_download *download) {
    return download->gaps.size / sizeof(struct pack_gap);
}

static void forget_entries(struct pack_download *download) {
    buffer_free(&download->head);
    buffer_free(&download->bytes);
    buffer_free(&download->gaps);
    download->next_gap = download->end_of_asked = download->bytes_left = 0;
}

void download_free(struct pack_download *download) {
    forget_entries(download);
    buffer_free(&download->new_head);
}

void download_start(struct pack_download *download, const struct welcome *welcome,
                    struct buffer *output) {
    buffer_free(&download->new_head);
    download->hash = welcome->pack_hash;
    download->head_size = pack_head_size(welcome->pack_entries);
    download->end_of_asked = download->next_gap;
    protocol_put_read_pack(output, &(struct pack_range){0, (uint32_t)download->head_size}, 1);
}

static void leave_gap(struct pack_download *download, const struct pack_item *item) {
    struct pack_gap gap = {{(uint32_t)item->offset, (uint32_t)item->size}, download->bytes.size};
    struct pack_gap *last = gap_count(download) ? gap_at(download, gap_count(download) - 1) : NULL;
    if (last && last->range.offset + last->range.size == gap.range.offset &&
        last->place + last->range.size == gap.place)
        last->range.size += gap.range.size;
    else if (item->size)
        buffer_put(&download->gaps, &gap, sizeof gap);

    buffer_extend(&download->bytes, item->size);
    download->bytes_left += item->size;
}

static bool lay_out(struct pack_download *download, struct error *error) {
    struct pack theirs, built_in = pack_built_in();
    struct buffer *bytes = &download->bytes;
    if (!pack_open_head(download->head.bytes, download->head.size, &theirs, error) ||
        !world_pack_fits(&theirs, error))
        return false;
    if (theirs.hash != download->hash || pack_head_size(theirs.count) != download->head_size)
        return FAIL(error, "it is not the one that WELCOME named");

    buffer_put(bytes, download->head.bytes, download->head.size);
    for (struct pack_item item = {0}, own; !bytes->failed && pack_next(&theirs, &item);) {
        if (item.entry.kind < ENTRY_KINDS && pack_find_content(&built_in, &item.entry, &own)) {
            pack_resize_entry(bytes->bytes, theirs.count, item.index, own.size);
            buffer_put(bytes, built_in.bytes + own.offset, own.size);
        } else {
            leave_gap(download, &item);
        }
    }
    return !(bytes->failed || download->gaps.failed) || FAIL(error, OUT_OF_MEMORY);
}

static bool is_next(const struct pack_data *data, struct pack_range range, struct error *error) {
    return (data->offset == range.offset && data->size <= range.size) ||
           FAIL(error, "nothing asked for its bytes from %u", data->offset);
}

static bool take_head(struct pack_download *download, const struct pack_data *data,
                      struct error *error) {
    struct buffer *fresh = &download->new_head;
    struct pack_range rest = {(uint32_t)fresh->size, (uint32_t)(download->head_size - fresh->size)};
    if (!is_next(data, rest, error))
        return false;
    buffer_put(fresh, data->bytes, data->size);
    if (fresh->failed)
        return FAIL(error, OUT_OF_MEMORY);

    if (fresh->size < download->head_size ||
        (download->head.size == fresh->size &&
         !memcmp(download->head.bytes, fresh->bytes, fresh->size)))
        return true;
    forget_entries(download);
    buffer_put(&download->head, fresh->bytes, fresh->size);
    return download->head.failed ? FAIL(error, OUT_OF_MEMORY) : lay_out(download, error);
}

static bool take_entries(struct pack_download *download, const struct pack_data *data,
                         struct error *error) {
    struct pack_gap *gap = gap_at(download, download->next_gap);
    if (!is_next(data, gap->range, error))
        return false;

    memcpy(download->bytes.bytes + gap->place, data->bytes, data->size);
    gap->range.offset += data->size;
    gap->range.size -= data->size;
    gap->place += data->size;
    download->bytes_left -= data->size;
    download->next_gap += !gap->range.size;
    return true;
}

static void ask_for_gaps(struct pack_download *download, struct buffer *output) {
    struct pack_range ranges[MAX_PACK_RANGES];
    size_t count = MIN(gap_count(download) - download->next_gap, MAX_PACK_RANGES);
    for (size_t i = 0; i < count; i++)
        ranges[i] = gap_at(download, download->next_gap + i)->range;
    protocol_put_read_pack(output, ranges, count);
    download->end_of_asked = download->next_gap + count;
}

bool download_take(struct pack_download *download, const struct pack_data *data,
                   struct buffer *output, struct world_pack **pack, struct error *error) {
    *pack = NULL;
    bool had_head = download->new_head.size == download->head_size;
    if (!(had_head ? take_entries : take_head)(download, data, error)) {
        download_free(download);
        return false;
    }
    if (download->new_head.size < download->head_size ||
        download->next_gap < download->end_of_asked)
        return true;

    if (download->next_gap < gap_count(download)) {
        ask_for_gaps(download, output);
        return true;
    }
    *pack = world_pack_create(&download->bytes, error);
    download_free(download);
    return *pack;
}
