#include "diagram/geometry/spatial-index.h"

/* Grids of ever larger cells, each wrapping around at its edges. An item is listed once: in the
 * finest grid whose cells are as big as it is, under the cell of its top left corner. */
enum {
    LEVELS = 6,
    SIDE = 64,
    FINEST_CELL = 256,
};

typedef struct {
    EtRect rect;
    bool listed;
    int bucket, previous, next;
} Entry;

struct EtSpatial {
    GArray *entries; /* by item */
    int population[LEVELS];
    int first[LEVELS * SIDE * SIDE];
};

EtSpatial *et_spatial_new(void)
{
    EtSpatial *index = g_new0(EtSpatial, 1);
    index->entries = g_array_new(FALSE, TRUE, sizeof(Entry));
    return index;
}

void et_spatial_free(EtSpatial *index)
{
    g_array_unref(index->entries);
    g_free(index);
}

static Entry *entry_of(const EtSpatial *index, int item)
{
    return &g_array_index(index->entries, Entry, item);
}

static double cell_size(int level)
{
    return level == LEVELS - 1 ? 1e12 : (double)(FINEST_CELL << (3 * level));
}

static int cell_of(double coordinate, int level)
{
    return (int)floor(et_clamp(coordinate / cell_size(level), -1e9, 1e9));
}

static int bucket_of(int level, int column, int row)
{
    return (level * SIDE + (int)((guint)row % SIDE)) * SIDE + (int)((guint)column % SIDE);
}

void et_spatial_remove(EtSpatial *index, int item)
{
    if ((guint)item >= index->entries->len || !entry_of(index, item)->listed)
        return;
    Entry *entry = entry_of(index, item);
    if (entry->previous)
        entry_of(index, entry->previous)->next = entry->next;
    else
        index->first[entry->bucket] = entry->next;
    if (entry->next)
        entry_of(index, entry->next)->previous = entry->previous;
    index->population[entry->bucket / (SIDE * SIDE)]--;
    entry->listed = false;
}

void et_spatial_put(EtSpatial *index, int item, EtRect rect)
{
    if (index->entries->len <= (guint)item)
        g_array_set_size(index->entries, (guint)item + 1);
    et_spatial_remove(index, item);

    int level = 0;
    while (level < LEVELS - 1 && et_max(rect.width, rect.height) > cell_size(level))
        level++;
    int bucket = bucket_of(level, cell_of(rect.x, level), cell_of(rect.y, level));
    *entry_of(index, item) = (Entry){rect, true, bucket, 0, index->first[bucket]};
    if (index->first[bucket])
        entry_of(index, index->first[bucket])->previous = item;
    index->first[bucket] = item;
    index->population[level]++;
}

static void find_in_level(const EtSpatial *index, int level, EtRect area, EtInts *found)
{
    int left = cell_of(area.x, level) - 1, top = cell_of(area.y, level) - 1;
    int right = MIN(cell_of(et_rect_right(area), level), left + SIDE - 1);
    int bottom = MIN(cell_of(et_rect_bottom(area), level), top + SIDE - 1);
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            for (int item = index->first[bucket_of(level, column, row)]; item;
                 item = entry_of(index, item)->next)
                if (et_rect_overlaps(entry_of(index, item)->rect, area))
                    et_ints_add(found, item);
}

void et_spatial_find(const EtSpatial *index, EtRect area, EtInts *found)
{
    for (int level = 0; level < LEVELS; level++)
        if (index->population[level] > 0)
            find_in_level(index, level, area, found);
}
