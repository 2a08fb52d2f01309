// What the planner's files share. A plan works through a question's nodes from the dice up. What it
// knows so far is a set of independent *factors*, each the joint distribution of the nodes that are
// still to be read. Factors are joined only when a node reads several, and a node is dropped as
// soon as its last reader is known.
#ifndef GAMECALC_ENGINE_PLANNER_PLAN_H
#define GAMECALC_ENGINE_PLANNER_PLAN_H

#include "engine/counting/job.h"
#include "engine/sweep/demand.h"

typedef struct Vertex Vertex;
typedef struct Cluster Cluster;
typedef ARRAY_OF(Vertex *) Vertices;

typedef struct {
    Tally *tally;
    Nodes columns;
    unsigned stamp;
} Factor;

typedef ARRAY_OF(Factor *) Factors;

// A node that depends on the dice and reads no `it`.
struct Vertex {
    const Node *node;
    Vertices inputs, readers;
    size_t pool_inputs; // the first so many inputs are the pools that a word works on
    size_t unknown_inputs, unknown_readers;
    Factor *factor;   // NULL until it is known
    Cluster *cluster; // while that is being gathered
    const Cluster *refused_by;
    Demand demand;
    unsigned stamp;
};

// Sources that must be counted together, and the words on them.
struct Cluster {
    Vertices members;
    const Node *until; // its one source, if that is an `until`
    const Node *whole; // its one source, if that is needed face for face
    const Node *guess; // a member that a test or a word's number reads, or NULL
    Nodes parameters;  // known nodes that its members read
    Nodes measures;    // members that something else reads
    Demand *demands;
    Tally *settings;         // the values of the parameters that have been met
    ARRAY_OF(Tally *) cases; // the measures' distribution under each
};

typedef struct {
    CountingJob *job;
    Arena *arena;
    Map vertices;   // by node
    Vertices order; // each after its inputs
    Map draws;      // from an urn to the Vertices of the draws that are swept together
    Factors factors;
    unsigned stamp;
} Plan;

// vertices.c
// NULL for a constant.
Vertex *vertex_for(Plan *plan, const Node *node);

// demands.c: from the demands on the question's nodes, those on all the others.
void add_demand(Plan *plan, Vertex *vertex, Demand demand);
void spread_demands(Plan *plan);

// planner.c
bool make_known(Plan *plan, Vertex *vertex);

// cluster.c
// NULL past a limit.
Cluster *gather_cluster(Plan *plan, Vertex *source);
// The measures' distribution where the parameters have these values. The caller frees it.
Tally *count_cluster(CountingJob *job, const Cluster *cluster, const Value *parameters);

// pools.c: the same for words on sources that read nothing else.
Tally *count_pools(CountingJob *job, const Node *const *measures, const Demand *demands,
                   size_t count);

// guess.c: the distribution of all the nodes but the first, which they read.
Tally *count_by_guessing(CountingJob *job, const Node *const *nodes, const Demand *demands,
                         size_t count);

// combine.c: the distribution of nodes that read only these factors' columns and, unless it is
// NULL, the cluster's measures.
Tally *combine(CountingJob *job, const Factors *factors, Cluster *cluster, const Nodes *nodes);

// Whether the factor's tally is already the distribution of these nodes.
bool has_columns(const Factor *factor, const Nodes *nodes);

// pairs.c: two independent numbers that are only added, subtracted or compared. `pair` is NULL if
// these are not such, or else has stand-ins for both that give their readers the same values.
bool join_pair(CountingJob *job, const Vertex *a, const Vertex *b, Tally **pair);

#endif
