// What each number's readers need of it: `sum >= 10` needs only which side of 10 it is on.
#include "engine/planner/plan.h"
#include "game/bounds.h"

enum { MOST_CUTS = 48 };
static const int64_t FARTHEST_CUT = (int64_t)1 << 40;

typedef struct {
    int64_t cuts[MOST_CUTS];
    size_t count;
    bool exact;
} CutList;

static void add_cut(CutList *cuts, int64_t cut) {
    size_t place = 0;
    while (place < cuts->count && cuts->cuts[place] < cut) {
        place++;
    }
    if (place < cuts->count && cuts->cuts[place] == cut) {
        return;
    }
    cuts->exact |= cuts->count == MOST_CUTS || cut > FARTHEST_CUT || cut < -FARTHEST_CUT;
    if (!cuts->exact) {
        for (size_t i = cuts->count++; i > place; i--) {
            cuts->cuts[i] = cuts->cuts[i - 1];
        }
        cuts->cuts[place] = cut;
    }
}

static void add_cuts(CountingPlan *plan, Vertex *vertex, CutList *cuts) {
    Demand *demand = &vertex->demand;
    for (size_t i = 0; i < demand->count; i++) {
        add_cut(cuts, demand->cuts[i]);
    }
    if (cuts->exact || demand->exact) {
        *demand = DEMAND_EXACT;
    } else if (cuts->count > demand->count) {
        demand->count = cuts->count;
        demand->cuts = arena_copy(plan->arena, cuts->cuts, cuts->count * sizeof *cuts->cuts);
    }
}

// The demand on x, where `demand` is that on sign * x + offset.
static void add_moved(CountingPlan *plan, Vertex *vertex, Demand demand, int sign, int64_t offset) {
    CutList cuts = {.exact = demand.exact || offset > FARTHEST_CUT || offset < -FARTHEST_CUT};
    for (size_t i = 0; i < demand.count && !cuts.exact; i++) {
        add_cut(&cuts, sign > 0 ? demand.cuts[i] - offset : offset - demand.cuts[i] + 1);
    }
    add_cuts(plan, vertex, &cuts);
}

void add_demand(CountingPlan *plan, Vertex *vertex, Demand demand) {
    add_moved(plan, vertex, demand, 1, 0);
}

// Cuts that tell whether a whole number is below this one, and whether it is above.
static void cut_around(CountingPlan *plan, CutList *cuts, Value number, bool below, bool above) {
    cuts->exact |= !value_is_number(number);
    for (int side = 0; side < 2 && !cuts->exact; side++) {
        Value whole = value_operate(plan->arena, side == 0 ? OP_CEIL : OP_FLOOR, number, number);
        cuts->exact |= whole.type != VALUE_INTEGER || whole.integer > FARTHEST_CUT;
        if (!cuts->exact && (side == 0 ? below : above)) {
            add_cut(cuts, whole.integer + side);
        }
    }
}

// The cuts that a node which has one operand and a constant needs in that operand.
static CutList cuts_for(CountingPlan *plan, const Node *node) {
    CutList cuts = {0};
    ConstantTest test = constant_test_of(node);
    Value first = node->parts[0]->value;
    if (test.subject != NULL && test.op != OP_IN) {
        bool tells_below = test.op == OP_LESS || test.op == OP_AT_LEAST;
        cut_around(plan, &cuts, *test.constant, test.op <= OP_UNEQUAL || tells_below,
                   test.op <= OP_UNEQUAL || !tells_below);
    } else if (test.subject != NULL && test.constant->type == VALUE_POOL) {
        for (size_t i = 0; i < test.constant->pool->count && !cuts.exact; i++) {
            cut_around(plan, &cuts, test.constant->pool->sets[i].face, true, true);
        }
    } else if (node->op == OP_INDEX && node->parts[0]->type == NODE_CONSTANT &&
               first.type == VALUE_TABLE && first.table->has_else) {
        for (size_t i = 0; i < first.table->count && !cuts.exact; i++) {
            cut_around(plan, &cuts, first.table->entries[i].key, true, true);
        }
    } else {
        cuts.exact = true;
    }
    return cuts;
}

static void demand_operand(CountingPlan *plan, const Vertex *reader, Vertex *operand) {
    const Node *node = reader->node;
    size_t side = node->parts[0] != operand->node;
    const Node *other = node->count == 2 ? node->parts[!side] : NULL;
    if (node->op == OP_MAX || node->op == OP_MIN || node->op == OP_FLOOR) {
        add_demand(plan, operand, reader->demand);
    } else if (subject_tested_whole(node) != NULL && node->parts[1]->type == NODE_WORD) {
        return; // A method swaps a word's value only for another whole number.
    } else if (other == NULL || other->type != NODE_CONSTANT) {
        add_demand(plan, operand, DEMAND_EXACT);
    } else if ((node->op == OP_ADD || node->op == OP_SUBTRACT) && node_is_integer(other) &&
               other->value.integer > INT64_MIN) {
        bool is_taken = node->op == OP_SUBTRACT && side == 1;
        int64_t offset =
            node->op == OP_SUBTRACT && side == 0 ? -other->value.integer : other->value.integer;
        add_moved(plan, operand, reader->demand, is_taken ? -1 : 1, offset);
    } else {
        CutList cuts = cuts_for(plan, node);
        add_cuts(plan, operand, &cuts);
    }
}

void spread_demands(CountingPlan *plan) {
    for (size_t i = plan->order.count; i-- > 0;) {
        const Vertex *reader = plan->order.items[i];
        const Node *node = reader->node;
        for (size_t j = 0; j < reader->inputs.count; j++) {
            Vertex *input = reader->inputs.items[j];
            bool is_branch = (node->type == NODE_IF || node->type == NODE_SELECT) &&
                             input->node != node->parts[0];
            if (node->type == NODE_OPERATOR) {
                demand_operand(plan, reader, input);
            } else {
                add_demand(plan, input, is_branch ? reader->demand : DEMAND_EXACT);
            }
        }
    }
}
