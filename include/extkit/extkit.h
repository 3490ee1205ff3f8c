/* The C interface of extkit, for C, C#, Python and other engines. Link `extkit::c`.
 *
 * Ownership  A function that returns a pointer that is not const hands over a handle: pass it to its `_free`. Handles
 *            can be freed in any order. A const pointer belongs to the handle that gave it, and is valid until that
 *            is freed, unless less is promised. Nothing that is passed in is kept, but for a callback.
 * Failure    A call that fails returns NULL or 0, unless it names another value, and `extkit_last_error` says why.
 *            Given a null handle, a call fails and leaves that message alone, so a chain of calls needs one check, at
 *            its end. No exception leaves the library.
 * Threads    A handle that a function takes as const can be used by many threads at once. Otherwise the call needs
 *            the handle to itself.
 * Text       UTF-8, ended by a NUL. NULL is taken as "". A function with a `buffer` and its `capacity` returns the
 *            length of the whole text without its NUL, and writes as many whole characters as fit, then a NUL.
 * Lists      A function with an array and its `capacity` returns the length of the whole list, and writes what fits.
 *            An array in a struct may be NULL if its count is 0.
 * Structs    Later releases may add fields at the end of any struct but `extkit_value`. So, in a struct of your own,
 *            zero everything and set `size` to its `sizeof`. Enums are passed as `int32_t`, and may gain values.
 *            Truth is an `int32_t` that is 0 or 1.
 */
#ifndef EXTKIT_EXTKIT_H
#define EXTKIT_EXTKIT_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */

#include <stdint.h>

#if defined(_WIN32) && defined(EXTKIT_BUILDING_C_API)
#define EXTKIT_API __declspec(dllexport)
#elif defined(_WIN32)
#define EXTKIT_API __declspec(dllimport)
#elif defined(__GNUC__)
#define EXTKIT_API __attribute__((visibility("default")))
#else
#define EXTKIT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** `major.minor.patch`. The text is static. */
EXTKIT_API const char* extkit_version(void);
/** Why a call on this thread last failed, valid until the next one does. Never NULL. */
EXTKIT_API const char* extkit_last_error(void);

/* ---- Findings ---------------------------------------------------------------------------------------------------- */

typedef struct extkit_findings extkit_findings;

enum { EXTKIT_SEVERITY_NOTE, EXTKIT_SEVERITY_WARNING, EXTKIT_SEVERITY_ERROR };
/** What the game is expected to do about a mistake. */
enum { EXTKIT_EFFECT_SILENT, EXTKIT_EFFECT_LOGGED, EXTKIT_EFFECT_FATAL };

/** A message and its place. */
typedef struct extkit_note {
    const char* message;
    const char* file;
    uint32_t line;   /**< From 1; 0 when the whole file is meant. */
    uint32_t column; /**< From 1, in code points. */
    uint32_t length; /**< In code points. */
} extkit_note;

typedef struct extkit_finding {
    const char* rule; /**< A stable name, such as `unclosed-block`. */
    const char* message;
    const char* help;
    const char* file;
    uint32_t line; /**< These three are as in a note. */
    uint32_t column;
    uint32_t length;
    int32_t severity;
    int32_t effect;
    uint32_t note_count;
} extkit_finding;

EXTKIT_API uint32_t extkit_findings_count(const extkit_findings* findings);
/** Whether there is a list and no finding in it is an error. */
EXTKIT_API int32_t extkit_findings_ok(const extkit_findings* findings);
EXTKIT_API const extkit_finding* extkit_findings_at(const extkit_findings* findings, uint32_t index);
EXTKIT_API const extkit_note* extkit_findings_note(const extkit_findings* findings, uint32_t index, uint32_t note);
/** One finding as a compiler prints it, with the source line and a caret. */
EXTKIT_API uint32_t extkit_findings_text(const extkit_findings* findings, uint32_t index, char* buffer,
                                         uint32_t capacity);
/** All of them as `extkit check --format json` prints them, with the checks that were skipped. */
EXTKIT_API uint32_t extkit_findings_json(const extkit_findings* findings, char* buffer, uint32_t capacity);
EXTKIT_API void extkit_findings_free(extkit_findings* findings);

/* ---- Reading and checking ---------------------------------------------------------------------------------------- */

/** A mod over its bases. */
typedef struct extkit_workspace extkit_workspace;
/** One file with its macros, includes and arithmetic expanded. */
typedef struct extkit_document extkit_document;

enum { EXTKIT_GAME_DETECT, EXTKIT_GAME_AS2, EXTKIT_GAME_GOH };

typedef struct extkit_read_options {
    uint32_t size;
    int32_t game;
    int32_t standalone; /**< Nothing lies beneath. With neither this nor a base, a missing file is only a warning. */
    uint32_t base_count;
    const char* const* bases; /**< The layers beneath, lowest first: games, mods, `resource` folders or archives. */
    const char* root;         /**< The folder that `/` means. By default it is worked out from the path. */
    const char* const* flags; /**< The names that `(mod "name" ...)` finds on. */
    uint32_t flag_count;
    uint32_t threads; /**< For `extkit_workspace_check`; 0 for one a core. */
} extkit_read_options;

/** The tree that the file or folder at `path` belongs to. `options` may be NULL. */
EXTKIT_API extkit_workspace* extkit_workspace_open(const char* path, const extkit_read_options* options);
/** A tree of `count` files in memory, over the bases of `options`, which may be NULL. Each has a path such as
 *  `set/a.set`, which is read as `res:/set/a.set`, and its bytes and their length. */
EXTKIT_API extkit_workspace* extkit_workspace_from_memory(const char* const* paths, const char* const* bytes,
                                                          const uint32_t* lengths, uint32_t count,
                                                          const extkit_read_options* options);
/** Reads a path on disk, or `res:/properties/human.ext`. Bad input, a missing file too, is a document with findings. */
EXTKIT_API extkit_document* extkit_workspace_read(const extkit_workspace* workspace, const char* path);
/** Checks the files at or below `path` against every rule, at its own level. `extkit.ext` is not read. */
EXTKIT_API extkit_findings* extkit_workspace_check(const extkit_workspace* workspace, const char* path);
/** What has gone wrong so far with the layers themselves, such as a missing base or a damaged archive. */
EXTKIT_API extkit_findings* extkit_workspace_findings(const extkit_workspace* workspace);
/** Forgets what is known of a file that has changed, appeared or gone. Documents already read stay as they are. */
EXTKIT_API int32_t extkit_workspace_reload(extkit_workspace* workspace, const char* path);
/** Lets `length` bytes stand in for a file until it is reloaded. */
EXTKIT_API int32_t extkit_workspace_set_text(extkit_workspace* workspace, const char* path, const char* bytes,
                                             uint32_t length);
EXTKIT_API void extkit_workspace_free(extkit_workspace* workspace);

/** Reads one file without keeping its workspace. `options` may be NULL. */
EXTKIT_API extkit_document* extkit_read_file(const char* path, const extkit_read_options* options);
/** Reads `length` bytes that include no file. */
EXTKIT_API extkit_document* extkit_read_text(const char* bytes, uint32_t length);
/** What went wrong in reading. The document holds all that could be read in spite of it. */
EXTKIT_API extkit_findings* extkit_document_findings(const extkit_document* document);
EXTKIT_API void extkit_document_free(extkit_document* document);

/* ---- The index --------------------------------------------------------------------------------------------------- */

typedef struct extkit_place {
    const char* file;
    uint32_t line; /**< These three are as in a note. */
    uint32_t column;
    uint32_t length;
    int32_t exact; /**< 0 if the name is pasted together, and only a piece of it stands there. */
} extkit_place;

/** A name of one kind, in all layers. A name that came from a macro argument points at the argument. */
typedef struct extkit_symbol {
    const char* kind;
    const char* name; /**< In lower case, unless case matters for that kind. */
    const extkit_place* const* declarations;
    const extkit_place* const* uses;
    uint32_t declaration_count;
    uint32_t use_count;
} extkit_symbol;

/* These four give sorted lists, valid until the next call of any of them, and -1 on failure, as for an unknown kind. */

/** The files in the extender format at or below `path`, as paths that `extkit_workspace_read` takes. */
EXTKIT_API int32_t extkit_workspace_files(extkit_workspace* workspace, const char* path, const char** files,
                                          uint32_t capacity);
/** The kinds of name, such as `entity`, `item` and `macro`. */
EXTKIT_API int32_t extkit_workspace_name_kinds(extkit_workspace* workspace, const char** kinds, uint32_t capacity);
/** The names of a kind that any layer declares. Macros, and names that are relative paths, are not listed. */
EXTKIT_API int32_t extkit_workspace_declared_names(extkit_workspace* workspace, const char* kind, const char** names,
                                                   uint32_t capacity);
/** Where a name is declared and used, as `extkit refs` says: for one kind, or without one for each that has it. */
EXTKIT_API int32_t extkit_workspace_find_name(extkit_workspace* workspace, const char* name, const char* kind,
                                              const extkit_symbol** symbols, uint32_t capacity);

/* ---- Formatting -------------------------------------------------------------------------------------------------- */

enum { EXTKIT_BRACKETS_KEEP, EXTKIT_BRACKETS_BRACE, EXTKIT_BRACKETS_ANGLE };

/** Lays out `length` bytes as `extkit fmt` does. The result keeps their encoding, so it need not be UTF-8. -1 on
 *  failure, as for a syntax error. A `findings` that is not NULL gets a list to free, or NULL if nothing was read. */
EXTKIT_API int32_t extkit_format(const char* bytes, uint32_t length, int32_t brackets, extkit_findings** findings,
                                 char* buffer, uint32_t capacity);

/* ---- Walking a document ------------------------------------------------------------------------------------------ */

/** A block or a value of one document. A lookup that finds nothing gives `EXTKIT_NO_NODE`, which is no failure: every
 *  function takes it, and answers as for a node with nothing in it. */
typedef uint32_t extkit_node;
/** A block without a key that holds the top level. */
#define EXTKIT_ROOT UINT32_C(0)
#define EXTKIT_NO_NODE UINT32_C(0xFFFFFFFF)

enum {
    EXTKIT_NODE_NONE,
    EXTKIT_NODE_BLOCK,
    EXTKIT_NODE_WORD,
    EXTKIT_NODE_STRING,
    EXTKIT_NODE_INTEGER,
    EXTKIT_NODE_REAL,
    EXTKIT_NODE_INVALID /**< Text that could not be read. A finding reports it. */
};

EXTKIT_API int32_t extkit_node_kind(const extkit_document* document, extkit_node node);
/** The key of a block, or the text of a value: a string without its quotes and escapes. */
EXTKIT_API uint32_t extkit_node_text(const extkit_document* document, extkit_node node, char* buffer,
                                     uint32_t capacity);
/** Whether it is a number. If so, that is written to `number`. */
EXTKIT_API int32_t extkit_node_number(const extkit_document* document, extkit_node node, double* number);
/** Where it was written: the file goes into the buffer. `line` and `column` may be NULL. */
EXTKIT_API uint32_t extkit_node_location(const extkit_document* document, extkit_node node, uint32_t* line,
                                         uint32_t* column, char* buffer, uint32_t capacity);
/** The length of that place in code points, as in a note. */
EXTKIT_API uint32_t extkit_node_length(const extkit_document* document, extkit_node node);
/** The last block with that key in any letter case, since later blocks win. */
EXTKIT_API extkit_node extkit_node_block(const extkit_document* document, extkit_node node, const char* key);
/** One of the values after the key, from 0. */
EXTKIT_API extkit_node extkit_node_value(const extkit_document* document, extkit_node node, uint32_t index);
/** The blocks in a block that are not disabled. */
EXTKIT_API uint32_t extkit_node_blocks(const extkit_document* document, extkit_node node, extkit_node* blocks,
                                       uint32_t capacity);
EXTKIT_API uint32_t extkit_node_values(const extkit_document* document, extkit_node node, extkit_node* values,
                                       uint32_t capacity);
/** The blocks that a path such as `chassis[foot]/run/walk` leads to. -1 on failure, as for a text that is no query. */
EXTKIT_API int32_t extkit_node_query(const extkit_document* document, extkit_node node, const char* query,
                                     extkit_node* blocks, uint32_t capacity);

/* Each `_load` below fails if a finding is an error. Either way, a `findings` that is not NULL gets a list to free, or
 * NULL if nothing was read. */

/* ---- Speeds and gaits -------------------------------------------------------------------------------------------- */

/** The rules of movement for one kind of soldier or animal. */
typedef struct extkit_locomotion extkit_locomotion;

enum { EXTKIT_METHOD_RUN, EXTKIT_METHOD_CRAWL, EXTKIT_METHOD_SWIM };
enum {
    EXTKIT_GAIT_SLOW,
    EXTKIT_GAIT_NORMAL,
    EXTKIT_GAIT_FAST,
    EXTKIT_GAIT_WALK,
    EXTKIT_GAIT_BOW,
    EXTKIT_GAIT_ASSAULT,
    EXTKIT_GAIT_SNEAK,
    EXTKIT_GAIT_SPOT
};
enum { EXTKIT_GROUND_EASY, EXTKIT_GROUND_HARD, EXTKIT_GROUND_VERY_HARD };
/** Why a unit does not move at the gait that was asked for. */
enum {
    EXTKIT_GAIT_CAUSE_NONE,
    EXTKIT_GAIT_CAUSE_HEAVY_ITEM,
    EXTKIT_GAIT_CAUSE_WOUNDED,
    EXTKIT_GAIT_CAUSE_TIRED,
    EXTKIT_GAIT_CAUSE_GROUND,
    EXTKIT_GAIT_CAUSE_STAMINA,
    EXTKIT_GAIT_CAUSE_METHOD
};
enum { EXTKIT_STRAFE_FORTH, EXTKIT_STRAFE_BACK, EXTKIT_STRAFE_LEFT, EXTKIT_STRAFE_RIGHT };

/** What the caller knows of one unit at one moment. */
typedef struct extkit_situation {
    uint32_t size;
    int32_t gait; /**< The one asked for. */
    int32_t method;
    int32_t ground;
    int32_t standing;   /**< It has no speed, and recovers by the `stay` row. */
    int32_t tired;      /**< Leaves the slow gait, whatever the stamina. */
    int32_t wounded;    /**< Leaves the slow gait and applies `Injured`, whatever the health. */
    int32_t heavy_item; /**< Leaves the walk. */
    int32_t down;       /**< It does not move, and nothing drains or recovers. */
    double load;        /**< Carried mass in kg. */
    double slowdown;    /**< 1 less the pather's factor for the terrain. */
} extkit_situation;

/** What changes over time in one unit. The caller may copy it, save it or change it, as damage does. */
typedef struct extkit_vitals {
    uint32_t size;
    int32_t cap; /**< The gait that stamina limits it to. */
    double stamina;
    double health;
    double since_update; /**< Seconds. */
} extkit_vitals;

typedef struct extkit_motion {
    uint32_t size;
    int32_t gait;
    int32_t cause;
    int32_t can_fire;
    int32_t injured;
    double speed; /**< km/h. */
    double rate;  /**< The playback rate. 0 if no file writes the row. */
    double turn;  /**< Degrees a second. Likewise. */
} extkit_motion;

typedef struct extkit_strafe {
    uint32_t size;
    uint32_t row; /**< Among the strafe rows, from 0. */
    double speed; /**< km/h. */
    double upper_rate;
    double lower_rate;
    const char* upper; /**< The sequences of the torso and the legs. They belong to the locomotion. */
    const char* lower;
} extkit_strafe;

/** The foot chassis and vitality of a document. Animation scales come from `workspace`, or are 1 if that is NULL. */
EXTKIT_API extkit_locomotion* extkit_locomotion_load(const extkit_document* document, const extkit_workspace* workspace,
                                                     extkit_findings** findings);
/** How a new unit without a load moves on easy ground. */
EXTKIT_API int32_t extkit_locomotion_motion(const extkit_locomotion* locomotion, int32_t gait, int32_t method,
                                            extkit_motion* motion);
/** Fills in a new unit. */
EXTKIT_API int32_t extkit_locomotion_start(const extkit_locomotion* locomotion, extkit_vitals* vitals);
/** Lets `seconds` pass, which may be 0, and gives the motion after that. It does not allocate. */
EXTKIT_API int32_t extkit_locomotion_advance(const extkit_locomotion* locomotion, extkit_vitals* vitals,
                                             const extkit_situation* situation, double seconds, extkit_motion* motion);
/** Whether a row serves a strafe of `distance` metres by a unit that has strafed `counter` times. -1 on failure. */
EXTKIT_API int32_t extkit_locomotion_strafe(const extkit_locomotion* locomotion, const extkit_vitals* vitals,
                                            const extkit_situation* situation, int32_t direction, double distance,
                                            uint32_t counter, extkit_strafe* strafe);
EXTKIT_API void extkit_locomotion_free(extkit_locomotion* locomotion);

/* ---- Statecharts ------------------------------------------------------------------------------------------------- */

/** A compiled `{Machine ...}`. */
typedef struct extkit_chart extkit_chart;
/** One run of a chart. */
typedef struct extkit_machine extkit_machine;

enum { EXTKIT_TYPE_NUMBER, EXTKIT_TYPE_STRING, EXTKIT_TYPE_BOOLEAN };
enum { EXTKIT_STATUS_READY, EXTKIT_STATUS_RUNNING, EXTKIT_STATUS_DONE, EXTKIT_STATUS_FAILED };

typedef struct extkit_value {
    int32_t type;
    int32_t boolean;
    double number;
    const char* string;
} extkit_value;

/** Carries out `{Do "name" ARG...}`. Its pointers are valid until it returns. It may read the machine, set variables
 *  and send events, and do nothing else with it. It must not throw or jump out. */
typedef void (*extkit_call_function)(void* user, const char* name, const extkit_value* arguments, uint32_t count);

/** Answers for `{Function "name" value}`. `answer` holds the declared value: change it, but not its type. A string is
 *  copied after the return, so it cannot lie in a local variable. It may only read the machine, and must not throw or
 *  jump out. */
typedef void (*extkit_answer_function)(void* user, const char* name, extkit_value* answer);

enum {
    EXTKIT_TRACE_EVENT, /**< `name` is taken from a queue. */
    EXTKIT_TRACE_TIMER, /**< For these five, `name` is the state. */
    EXTKIT_TRACE_EXIT,
    EXTKIT_TRACE_ENTER,
    EXTKIT_TRACE_PAUSE,
    EXTKIT_TRACE_RESUME,
    EXTKIT_TRACE_ACTION, /**< `name` is its call, variable, event or id. */
    EXTKIT_TRACE_ERROR,  /**< The expression `name` has no result. */
    EXTKIT_TRACE_TAKE,   /**< A transition of the state `name` is about to be taken. */
    EXTKIT_TRACE_REFUSE  /**< The guard of a transition of the state `name` has refused. */
};

/** One thing that a machine does. A text is empty where it does not apply. */
typedef struct extkit_trace {
    int32_t kind;
    uint32_t transition; /**< For the last two kinds, its place among those of its state, from 0. */
    const char* name;
    const char* guard; /**< That of the transition, as written. */
    const char* text;  /**< All of it as a line for people, such as `refuse up: hit [armoured()] -> down`. */
} extkit_trace;

/** As `extkit_call_function`, for logs and debuggers. */
typedef void (*extkit_trace_function)(void* user, const extkit_trace* trace);

/** The machine of that name, or with no name the only one. */
EXTKIT_API extkit_chart* extkit_chart_load(const extkit_document* document, const char* name,
                                           extkit_findings** findings);
EXTKIT_API void extkit_chart_free(extkit_chart* chart);

/** A machine that is ready to start. `on_call` may be NULL. */
EXTKIT_API extkit_machine* extkit_machine_create(const extkit_chart* chart, extkit_call_function on_call, void* user);
/** Each of these two replaces a callback, and NULL removes it. Do not call them from one. Tracing is slow. */
EXTKIT_API int32_t extkit_machine_on_function(extkit_machine* machine, extkit_answer_function on_function, void* user);
EXTKIT_API int32_t extkit_machine_on_trace(extkit_machine* machine, extkit_trace_function on_trace, void* user);
/** Starts the sequence of `random()` anew. The first seed is 0. */
EXTKIT_API int32_t extkit_machine_seed(extkit_machine* machine, uint64_t seed);
/** These two fail if the machine has stopped with a fault. `advance` fires the timers that are due. */
EXTKIT_API int32_t extkit_machine_start(extkit_machine* machine);
EXTKIT_API int32_t extkit_machine_advance(extkit_machine* machine, double seconds);
/** Whether a transition took the event. -1 on failure, as when the machine has stopped with a fault. */
EXTKIT_API int32_t extkit_machine_send(extkit_machine* machine, const char* event);
/** The same with values for some of its fields. It fails, and sends nothing, if one does not fit. */
EXTKIT_API int32_t extkit_machine_send_fields(extkit_machine* machine, const char* event, const char* const* fields,
                                              const extkit_value* values, uint32_t count);
/** Sets a variable to a value of its type, and takes the transitions that this enables. */
EXTKIT_API int32_t extkit_machine_set(extkit_machine* machine, const char* variable, const extkit_value* value);
/** Sets all of them before any transition is tried, or none. */
EXTKIT_API int32_t extkit_machine_set_all(extkit_machine* machine, const char* const* variables,
                                          const extkit_value* values, uint32_t count);
/** A string is valid until the machine is next changed. */
EXTKIT_API int32_t extkit_machine_get(const extkit_machine* machine, const char* variable, extkit_value* value);
/** A null machine has failed. */
EXTKIT_API int32_t extkit_machine_status(const extkit_machine* machine);
/** Whether a state, leaf or not, is active. */
EXTKIT_API int32_t extkit_machine_in(const extkit_machine* machine, const char* state);
/** The names of the active leaves. */
EXTKIT_API uint32_t extkit_machine_active(const extkit_machine* machine, const char** states, uint32_t capacity);
/** All that a running or finished machine holds, as JSON that every later release can restore. */
EXTKIT_API uint32_t extkit_machine_save(const extkit_machine* machine, char* buffer, uint32_t capacity);
/** Goes on from there, without running entry actions. If it fails, nothing changes. */
EXTKIT_API int32_t extkit_machine_restore(extkit_machine* machine, const char* json);
EXTKIT_API void extkit_machine_free(extkit_machine* machine);

/* ---- Compatibility ----------------------------------------------------------------------------------------------- */

/** The constraints, interactions, scenes and scenarios of a document. Units are metres, seconds and degrees. */
typedef struct extkit_playbook extkit_playbook;
/** Decides whether one state of an actor satisfies several interactions at once. */
typedef struct extkit_solver extkit_solver;

/** Undecided is also the verdict of a call that fails, and of a search that reaches its limit. */
enum { EXTKIT_VERDICT_UNDECIDED, EXTKIT_VERDICT_COMPATIBLE, EXTKIT_VERDICT_INCOMPATIBLE };

/** A state in which all the interactions hold. A text is empty where there is nothing. */
typedef struct extkit_witness {
    double x;
    double y;
    double heading;
    const char* left; /**< The items in the hands. */
    const char* right;
    const char* slot_kind;
    const char* slot_object;
    const char* const* channels;
    const char* const* channel_values;
    uint32_t channel_count;
} extkit_witness;

/** Interactions that do not fit together, although they do without any one of them. */
typedef struct extkit_conflict {
    const char* const* interactions;
    const char* const* parts; /**< Channel names, `hands`, `place`, `facing` or `surface`. */
    uint32_t interaction_count;
    uint32_t part_count;
} extkit_conflict;

typedef struct extkit_answer {
    int32_t verdict;
    uint32_t conflict_count;
    const extkit_conflict* const* conflicts;
    const extkit_witness* witness; /**< NULL unless compatible. */
} extkit_answer;

EXTKIT_API extkit_playbook* extkit_playbook_load(const extkit_document* document, extkit_findings** findings);
/** The names of the interactions. */
EXTKIT_API uint32_t extkit_playbook_interactions(const extkit_playbook* playbook, const char** names,
                                                 uint32_t capacity);
EXTKIT_API void extkit_playbook_free(extkit_playbook* playbook);

/** Without names, the only scene and its only actor. */
EXTKIT_API extkit_solver* extkit_solver_create(const extkit_playbook* playbook, const char* scene, const char* actor);
/** The quick verdict. */
EXTKIT_API int32_t extkit_solver_fits(extkit_solver* solver, const char* const* interactions, uint32_t count);
/** The verdict with its proof, valid until the next `explain`. */
EXTKIT_API const extkit_answer* extkit_solver_explain(extkit_solver* solver, const char* const* interactions,
                                                      uint32_t count);
EXTKIT_API void extkit_solver_free(extkit_solver* solver);

/* ---- Scheduling -------------------------------------------------------------------------------------------------- */

/** Runs the actors of one scene. The same playbook, seed and orders give the same events, however time is cut up. */
typedef struct extkit_scheduler extkit_scheduler;

enum {
    EXTKIT_EVENT_START,
    EXTKIT_EVENT_STEP,
    EXTKIT_EVENT_WAIT,
    EXTKIT_EVENT_END,
    EXTKIT_EVENT_FAIL,
    EXTKIT_EVENT_WALK,
    EXTKIT_EVENT_POSTURE,
    EXTKIT_EVENT_CALL, /**< A `Do` of the actor's brain, for the host to carry out. */
    EXTKIT_EVENT_STOP  /**< A walk is cut short. `path` is the one point where the actor now stands. */
};

/** A step, a walk or a change of posture is reported when it begins. A text is empty where it does not apply. */
typedef struct extkit_event {
    double time;
    double duration;
    const char* actor;
    const char* interaction;
    const char* step;
    const char* posture;
    const char* because; /**< Why it waits, fails or was ended, as a phrase for people. */
    const char* call;
    const extkit_value* arguments;
    const double* path; /**< The x and y of each point of a walk, with both ends. */
    uint32_t argument_count;
    uint32_t point_count;
    int32_t kind;
    uint32_t target_count;           /**< This and the following are for a start or a step. */
    const char* const* target_names; /**< The names that the interaction uses, and the thing that each means. */
    const char* const* targets;
    const char* left; /**< The item or the portable thing in each hand. */
    const char* right;
} extkit_event;

typedef struct extkit_actor {
    double x;
    double y;
    double heading;
    const char* posture;
    const char* slot_kind;
    const char* slot_object;
    const char* const* active; /**< Interactions, oldest first. */
    const char* const* queue;
    uint32_t active_count;
    uint32_t queue_count;
} extkit_actor;

typedef struct extkit_object {
    double x;
    double y;
    double heading;
    const char* carrier; /**< The actor who has it in hand; empty if none. */
    uint32_t taken;      /**< The places on its surface that stay taken until a `Take`. */
} extkit_object;

/** Finds a walk, also one that is only considered. It writes the x and y of up to `capacity` corners, and returns how
 * many corners there are: 0 for a straight line, and -1 if there is no way. If they do not fit, it is asked again. It
 * must not use the scheduler. */
typedef int32_t (*extkit_router)(void* user, const char* actor, double from_x, double from_y, double to_x, double to_y,
                                 double* corners, uint32_t capacity);

/** A `scenario` brings its scene and gives its orders. With neither name, the only scene. */
EXTKIT_API extkit_scheduler* extkit_scheduler_create(const extkit_playbook* playbook, const char* scenario,
                                                     const char* scene, uint64_t seed);
/** The next `advance` acts on each of these five. `send` is an event for the actor's brain. */
EXTKIT_API int32_t extkit_scheduler_queue(extkit_scheduler* scheduler, const char* actor, const char* interaction);
EXTKIT_API int32_t extkit_scheduler_cancel(extkit_scheduler* scheduler, const char* actor, const char* interaction);
EXTKIT_API int32_t extkit_scheduler_send(extkit_scheduler* scheduler, const char* actor, const char* event);
EXTKIT_API int32_t extkit_scheduler_move(extkit_scheduler* scheduler, const char* object, double x, double y,
                                         double heading);
EXTKIT_API int32_t extkit_scheduler_set_property(extkit_scheduler* scheduler, const char* object, const char* key,
                                                 const char* value);
/** Lets time pass, and returns how many events there were. At a million it stops short of the goal. -1 on failure. */
EXTKIT_API int32_t extkit_scheduler_advance(extkit_scheduler* scheduler, double seconds);
/** An event of the last `advance`, valid until the next. */
EXTKIT_API const extkit_event* extkit_scheduler_event(const extkit_scheduler* scheduler, uint32_t index);
/** Valid until the next call of this function. */
EXTKIT_API const extkit_actor* extkit_scheduler_actor(extkit_scheduler* scheduler, const char* name);
EXTKIT_API uint32_t extkit_scheduler_property(const extkit_scheduler* scheduler, const char* object, const char* key,
                                              char* buffer, uint32_t capacity);
EXTKIT_API double extkit_scheduler_time(const extkit_scheduler* scheduler);
/** A line for each group of actors who are stuck. It searches, so ask now and then, not every frame. */
EXTKIT_API uint32_t extkit_scheduler_stalls(extkit_scheduler* scheduler, char* buffer, uint32_t capacity);

/** Queues with targets: each of `names`, a tag or a kind of slot, means the object or actor beside it in `targets`. */
EXTKIT_API int32_t extkit_scheduler_queue_with(extkit_scheduler* scheduler, const char* actor, const char* interaction,
                                               const char* const* names, const char* const* targets, uint32_t count);
/** A variable of the actor's brain. The one that is read is valid until the next call of that function. */
EXTKIT_API int32_t extkit_scheduler_set_variable(extkit_scheduler* scheduler, const char* actor, const char* variable,
                                                 const extkit_value* value);
EXTKIT_API const extkit_value* extkit_scheduler_variable(extkit_scheduler* scheduler, const char* actor,
                                                         const char* variable);

/** These five change the world at once, and those who depended on it plan again in the next `advance`. `add` copies an
 * object or actor that any scene declares. A wall is known by its ends. `place` puts an actor somewhere outright. */
EXTKIT_API int32_t extkit_scheduler_add(extkit_scheduler* scheduler, const char* name, const char* model, double x,
                                        double y, double heading);
EXTKIT_API int32_t extkit_scheduler_remove(extkit_scheduler* scheduler, const char* name);
EXTKIT_API int32_t extkit_scheduler_add_wall(extkit_scheduler* scheduler, double x0, double y0, double x1, double y1);
EXTKIT_API int32_t extkit_scheduler_remove_wall(extkit_scheduler* scheduler, double x0, double y0, double x1,
                                                double y1);
EXTKIT_API int32_t extkit_scheduler_place(extkit_scheduler* scheduler, const char* actor, double x, double y,
                                          double heading);
EXTKIT_API int32_t extkit_scheduler_has_wall(const extkit_scheduler* scheduler, double x0, double y0, double x1,
                                             double y1);
/** Valid until the next call of this function. */
EXTKIT_API const extkit_object* extkit_scheduler_object(extkit_scheduler* scheduler, const char* name);
/** The names of those that are there now. They are valid as long as the scheduler. */
EXTKIT_API uint32_t extkit_scheduler_actors(const extkit_scheduler* scheduler, const char** names, uint32_t capacity);
EXTKIT_API uint32_t extkit_scheduler_objects(const extkit_scheduler* scheduler, const char** names, uint32_t capacity);

/** Takes all walks from `router`, instead of finding them around walls. NULL undoes that. */
EXTKIT_API int32_t extkit_scheduler_on_route(extkit_scheduler* scheduler, extkit_router router, void* user);
/** From now on walks, or steps and changes of posture, last until `finish`. Their `duration` is then an estimate. */
EXTKIT_API int32_t extkit_scheduler_let_host_finish(extkit_scheduler* scheduler, int32_t walks, int32_t steps);
/** Ends the actor's walk, step or change of posture now, as done. */
EXTKIT_API int32_t extkit_scheduler_finish(extkit_scheduler* scheduler, const char* actor);
/** Says how far a walk has come, so that it stops there if it is cut short. */
EXTKIT_API int32_t extkit_scheduler_report_position(extkit_scheduler* scheduler, const char* actor, double x, double y);
/** Makes `advance` return after so much searching. The time then lags, and later calls catch up. 0 means no limit. */
EXTKIT_API int32_t extkit_scheduler_limit_work(extkit_scheduler* scheduler, uint64_t work);

/** A snapshot as JSON. It holds everything but the router, `let_host_finish` and the limit on work. */
EXTKIT_API uint32_t extkit_scheduler_save(const extkit_scheduler* scheduler, char* buffer, uint32_t capacity);
/** Goes on from a snapshot of the same scene, whose file may have been edited. If it is refused, nothing changes. */
EXTKIT_API int32_t extkit_scheduler_restore(extkit_scheduler* scheduler, const char* json);
/** A line for each edit that the last successful `restore` found. */
EXTKIT_API uint32_t extkit_scheduler_changes(const extkit_scheduler* scheduler, char* buffer, uint32_t capacity);
EXTKIT_API void extkit_scheduler_free(extkit_scheduler* scheduler);

/* ---- Editing ----------------------------------------------------------------------------------------------------- */

/** Edits to any number of files, which are checked and then written together. It has its own view of the files. */
typedef struct extkit_edit extkit_edit;

/** Where inserted text goes: at the end of a block, or beside it. */
enum { EXTKIT_PLACEMENT_INSIDE, EXTKIT_PLACEMENT_BEFORE, EXTKIT_PLACEMENT_AFTER };

typedef struct extkit_edit_options {
    uint32_t size;
    int32_t shared;   /**< Also change what is written in macros and included files, for all their users. */
    const char* into; /**< The folder of a mod that gets a copy of each file that is not yet its own. */
} extkit_edit_options;

/** What an edit applies to: `node` if there is a `document`, and else all blocks that `query` finds. */
typedef struct extkit_selection {
    uint32_t size;
    extkit_node node;
    const char* path;                /**< The file, as `extkit_workspace_read` takes it. */
    const char* query;               /**< The empty query stands for the top level. */
    const extkit_document* document; /**< A reading of `path`, which may be from before earlier edits. */
} extkit_selection;

/** Staged text of the workspace is what gets edited, and is saved with the edits to it. `options` may be NULL. */
EXTKIT_API extkit_edit* extkit_edit_open(const extkit_workspace* workspace, const extkit_edit_options* options);
/** A file with the edits so far. */
EXTKIT_API extkit_document* extkit_edit_read(const extkit_edit* edit, const char* path);

/* An edit or a commit that fails changes nothing, and the session goes on. `findings` is as for a `_load`. */

/** Gives each block all its new values, or a node that is a value its one. They are numbers and strings; a string that
 *  replaces a word is written as a word if it is one. */
EXTKIT_API int32_t extkit_edit_set(extkit_edit* edit, const extkit_selection* selection, const extkit_value* values,
                                   uint32_t count, extkit_findings** findings);
/** `text` is blocks, macro calls, includes and comments. It takes the indentation of its neighbours, and the line ends,
 *  brackets and encoding of the file. */
EXTKIT_API int32_t extkit_edit_insert(extkit_edit* edit, const extkit_selection* selection, const char* text,
                                      int32_t placement, extkit_findings** findings);
EXTKIT_API int32_t extkit_edit_replace(extkit_edit* edit, const extkit_selection* selection, const char* text,
                                       extkit_findings** findings);
EXTKIT_API int32_t extkit_edit_remove(extkit_edit* edit, const extkit_selection* selection, extkit_findings** findings);
/** What a commit would write, as a unified diff to read. */
EXTKIT_API uint32_t extkit_edit_diff(const extkit_edit* edit, char* buffer, uint32_t capacity);
/** The paths that a commit would write, valid until the next call of this function. */
EXTKIT_API uint32_t extkit_edit_files(extkit_edit* edit, const char** paths, uint32_t capacity);
/** The errors and warnings that a check gives with the edits and not without them. */
EXTKIT_API extkit_findings* extkit_edit_check(extkit_edit* edit);
/** Writes all files, or none if the edits bring an error or a file cannot be written. Then reload them in the
 *  workspace. */
EXTKIT_API int32_t extkit_edit_commit(extkit_edit* edit, extkit_findings** findings);
/** Edits that were not committed are dropped. */
EXTKIT_API void extkit_edit_free(extkit_edit* edit);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
