#include "client/lib/atlas.h"

#include <string.h>

#include "common/assets/world_pack.h"

// `count` if it has none.
static size_t find_page(const struct atlas *atlas, struct key key) {
    size_t index = 0;
    while (index < atlas->count && !key_equals(atlas->pages[index].key, key))
        index++;
    return index;
}

static void drop_last_page(struct atlas *atlas) {
    struct atlas_page *page = &atlas->pages[--atlas->count];
    if (page->sheet)
        sheet_free(page->sheet);
    free(page->sheet);
    world_pack_release(page->pack);
}

void atlas_clear(struct atlas *atlas) {
    while (atlas->count)
        drop_last_page(atlas);
    atlas->is_stale = false;
}

bool atlas_turn_to(struct atlas *atlas, struct key key) {
    if (atlas->is_stale)
        atlas_clear(atlas);

    size_t index = find_page(atlas, key);
    bool is_new = index == atlas->count;
    if (is_new) {
        if (atlas->count == ATLAS_SHEETS)
            drop_last_page(atlas);
        index = atlas->count++;
        atlas->pages[index] = (struct atlas_page){.key = key};
    }

    struct atlas_page page = atlas->pages[index];
    memmove(atlas->pages + 1, atlas->pages, index * sizeof page);
    atlas->pages[0] = page;
    return is_new;
}

size_t atlas_missing(const struct atlas *atlas, struct key *keys, size_t room) {
    size_t count = 0;
    for (size_t i = 0; i < atlas->count && count < room && !atlas->is_stale; i++)
        if (!atlas->pages[i].sheet)
            keys[count++] = atlas->pages[i].key;
    return count;
}

bool atlas_put(struct atlas *atlas, struct map_sheet *sheet, struct world_pack *pack) {
    size_t index = find_page(atlas, sheet->chunk->key);
    if (index == atlas->count || atlas->pages[index].sheet)
        return true;

    struct atlas_page *page = &atlas->pages[index];
    page->sheet = malloc(sizeof *sheet);
    if (!page->sheet)
        return false;
    *page->sheet = *sheet;
    *sheet = (struct map_sheet){0};
    page->pack = world_pack_retain(pack);
    return true;
}
