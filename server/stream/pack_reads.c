#include "server/stream/pack_reads.h"

#include "common/basics.h"

bool pack_reads_add(struct pack_reads *reads, const struct pack *pack, struct range_list ranges,
                    struct error *error) {
    if (reads->ranges.size)
        return FAIL(error, "READ_PACK must wait until the last one is answered");

    for (size_t i = 0; i < ranges.count; i++) {
        struct pack_range range = range_list_at(ranges, i);
        if (!range.size || (uint64_t)range.offset + range.size > pack->size)
            return FAIL(error, "READ_PACK asks for nothing, or for more than the pack's %zu bytes",
                        pack->size);
        buffer_put(&reads->ranges, &range, sizeof range);
    }
    return true;
}

bool pack_reads_answer(struct pack_reads *reads, const struct pack *pack, struct buffer *output,
                       size_t batch) {
    while (reads->ranges.size && output->size < batch && !output->failed) {
        struct pack_range *range = (struct pack_range *)reads->ranges.bytes;
        uint32_t size = (uint32_t)MIN(range->size, batch);
        protocol_put_pack_data(
            output, &(struct pack_data){range->offset, size, pack->bytes + range->offset});
        range->offset += size;
        range->size -= size;
        if (!range->size)
            buffer_drop_front(&reads->ranges, sizeof *range);
    }

    if (!reads->ranges.size)
        buffer_free(&reads->ranges);
    return reads->ranges.size;
}
