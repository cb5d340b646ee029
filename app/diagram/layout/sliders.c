#include "diagram/layout/sliders.h"

enum {
    MOST_ROUNDS = 60,
};

typedef struct {
    int ends[2]; /* low and high */
    int steps;
} Limit;

struct EtSliders {
    EtInts leader, force, travel; /* by slider; the force is toward the high end */
    GArray *limits;
    EtInts *holding[2]; /* by leader: the limits that it is the low end of, and the high end */
    int *seen, stamp;
};

EtSliders *et_sliders_new(void)
{
    EtSliders *sliders = g_new0(EtSliders, 1);
    sliders->limits = g_array_new(FALSE, FALSE, sizeof(Limit));
    et_sliders_add(sliders);
    return sliders;
}

void et_sliders_free(EtSliders *sliders)
{
    for (int end = 0; end < 2; end++) {
        for (int i = 0; sliders->holding[end] && i < sliders->leader.n; i++)
            et_ints_clear(&sliders->holding[end][i]);
        g_free(sliders->holding[end]);
    }
    et_ints_clear(&sliders->leader);
    et_ints_clear(&sliders->force);
    et_ints_clear(&sliders->travel);
    g_array_unref(sliders->limits);
    g_free(sliders->seen);
    g_free(sliders);
}

int et_sliders_add(EtSliders *sliders)
{
    et_ints_add(&sliders->leader, sliders->leader.n);
    et_ints_add(&sliders->force, 0);
    et_ints_add(&sliders->travel, 0);
    return sliders->leader.n - 1;
}

static int leader_of(const EtSliders *sliders, int slider)
{
    while (sliders->leader.at[slider] != slider)
        slider = sliders->leader.at[slider];
    return slider;
}

void et_sliders_join(EtSliders *sliders, int a, int b)
{
    a = leader_of(sliders, a);
    b = leader_of(sliders, b);
    sliders->leader.at[MAX(a, b)] = MIN(a, b);
}

void et_sliders_keep(EtSliders *sliders, int low, int high, double amount)
{
    Limit limit = {{low, high}, (int)(et_grid_up(amount) / ET_GRID)};
    g_array_append_val(sliders->limits, limit);
}

void et_sliders_pull(EtSliders *sliders, int low, int high, int strength)
{
    sliders->force.at[low] += strength;
    sliders->force.at[high] -= strength;
}

double et_sliders_travel(const EtSliders *sliders, int slider)
{
    return sliders->travel.at[leader_of(sliders, slider)] * ET_GRID;
}

static int slack(const EtSliders *sliders, const Limit *limit)
{
    return sliders->travel.at[limit->ends[1]] - sliders->travel.at[limit->ends[0]] - limit->steps;
}

/* Lists what a slider would push ahead of it, up the line or else down, and gives how many steps
 * they can all take before they meet anything more. */
static int gather(EtSliders *sliders, int slider, bool up, EtInts *group)
{
    const Limit *limits = (const Limit *)(gconstpointer)sliders->limits->data;
    int free_steps = G_MAXINT;
    et_ints_clear(group);
    et_ints_add(group, slider);
    sliders->seen[slider] = ++sliders->stamp;
    for (int pass = 0; pass < 2; pass++) {
        ET_EACH (member, *group) {
            ET_EACH (index, sliders->holding[!up][member]) {
                int other = limits[index].ends[up];
                if (sliders->seen[other] == sliders->stamp)
                    continue;
                if (pass == 1) {
                    free_steps = MIN(free_steps, slack(sliders, &limits[index]));
                } else if (slack(sliders, &limits[index]) == 0) {
                    sliders->seen[other] = sliders->stamp;
                    et_ints_add(group, other);
                }
            }
        }
    }
    return free_steps;
}

static void shift(EtSliders *sliders, EtInts group, int steps)
{
    ET_EACH (member, group)
        sliders->travel.at[member] += steps;
}

static void enforce(EtSliders *sliders, int index)
{
    const Limit *limit = &g_array_index(sliders->limits, Limit, index);
    for (int end = 0; end < 2; end++)
        et_ints_add(&sliders->holding[end][limit->ends[end]], index);
}

static void grant(EtSliders *sliders, int index)
{
    Limit *wish = &g_array_index(sliders->limits, Limit, index);
    g_auto(EtInts) group = {0};
    while (slack(sliders, wish) < 0) {
        int steps = gather(sliders, wish->ends[1], true, &group);
        if (sliders->seen[wish->ends[0]] == sliders->stamp)
            wish->steps += slack(sliders, wish);
        else
            shift(sliders, group, MIN(steps, -slack(sliders, wish)));
    }
    enforce(sliders, index);
}

static bool give_way(EtSliders *sliders, int slider)
{
    bool up = sliders->force.at[slider] > 0, moved = false;
    g_auto(EtInts) group = {0};
    for (;; moved = true) {
        int steps = gather(sliders, slider, up, &group), force = 0;
        ET_EACH (member, group)
            force += sliders->force.at[member];
        if ((up ? force : -force) <= 0 || steps == G_MAXINT)
            return moved;
        shift(sliders, group, up ? steps : -steps);
    }
}

void et_sliders_solve(EtSliders *sliders, bool pulled)
{
    int n = sliders->leader.n;
    sliders->seen = g_new0(int, (gsize)n);
    for (int end = 0; end < 2; end++)
        sliders->holding[end] = g_new0(EtInts, (gsize)n);
    for (int i = 0; i < n; i++) {
        int force = sliders->force.at[i];
        sliders->force.at[i] = 0;
        sliders->force.at[leader_of(sliders, i)] += force;
    }
    for (int wishes = 0; wishes < 2; wishes++) {
        for (guint i = 0; i < sliders->limits->len; i++) {
            Limit *limit = &g_array_index(sliders->limits, Limit, i);
            for (int end = 0; end < 2; end++)
                limit->ends[end] = leader_of(sliders, limit->ends[end]);
            if (limit->ends[0] != limit->ends[1] && (limit->steps > 0) == wishes)
                grant(sliders, (int)i);
        }
    }
    for (int round = 0; pulled && round < MOST_ROUNDS; round++) {
        pulled = false;
        for (int i = 1; i < n; i++)
            pulled |= sliders->force.at[i] != 0 && give_way(sliders, i);
    }
}
