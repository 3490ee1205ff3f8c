#pragma once

// One reading of one root. Like the engine, it keeps a stack of texts and one macro table, and runs each form as it
// meets it. expander.cpp has the token loop and arithmetic, directives.cpp the other forms, and entering.cpp puts a
// macro body or a file on the stack, within the limits. mod_lists.cpp serves the readings with further flags,
// repeated_calls.cpp spares reading a call again, and sections.cpp what an earlier reading of the root has read.

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "expand/balance.hpp"
#include "expand/call_memo.hpp"
#include "expand/diagnostic_log.hpp"
#include "expand/expand.hpp"
#include "expand/inert_calls.hpp"
#include "expand/listener.hpp"
#include "expand/macro_table.hpp"
#include "expand/mod_lists.hpp"
#include "expand/paste.hpp"
#include "expand/sections.hpp"
#include "expand/splice.hpp"
#include "expand/tree_builder.hpp"

namespace extkit {

class Expander {
public:
    /// `sections` cannot be used with `repairs`.
    Expander(const detail::Store& store, const Root& root, std::span<const TextRepair> repairs, detail::Tree& tree,
             SectionUse sections = {});

    Balance run();

    [[nodiscard]] const ModLists& mod_lists() const { return mod_lists_; }
    /// How many frames there may be once all that is folded has been opened.
    [[nodiscard]] std::size_t frame_count() const { return tree_.frames.size() + folded_frames_; }
    /// After `run`, empties the tree's nodes for the next two functions. Its frames stay.
    void start_rereading();
    /// Appends nodes whose ids start at `first`. Returns the next id.
    std::uint32_t append(std::span<const detail::NodeData> nodes, std::uint32_t first);
    /// Appends a list that was off, read with the macros that it would have seen. Lists must come in their order.
    /// `holders` has the ids that the list's holders have now. Returns the next id, or nothing if the list does not
    /// leave the state as it was.
    std::optional<std::uint32_t> read_content(const ModList& list, std::span<const std::uint32_t> holders);

private:
    /// A text that is being read.
    struct Cursor {
        const SyntaxTree* syntax = nullptr;
        std::uint32_t next = 0;
        std::uint32_t stop = 0;  ///< Where to pause: the end, or the next repair.
        std::uint32_t last = 0;
        std::uint32_t frame = 0;
        const Folder* folder = nullptr;  ///< Where relative includes start.
        TextRange written;
        std::unique_ptr<SyntaxTree> pasted;  ///< Owns `syntax` if arguments were pasted in, unless it is kept.
        long surplus_openers = 0;
        bool had_stray = false;
        std::uint32_t first_node = 0;
        std::uint32_t holder = 0;  ///< The block that was open when it began.
        std::span<const BraceRepair> repairs;
        bool confined = false;           ///< It may neither close an outer block nor leave one open.
        bool has_pasted_define = false;  ///< It is the body of a macro whose define was read from pasted text.
    };

    /// Arithmetic whose `)` has not come yet.
    struct Sum {
        char operation = '+';
        std::uint32_t frame = 0;
        Token opener;
        std::optional<float> value;
        bool has_error = false;
    };

    /// How the first reading ended.
    struct Totals {
        std::size_t calls = 0;
        std::size_t bytes = 0;
        std::size_t diagnostics = 0;
        bool incomplete = false;
    };

    /// A call whose yield will be kept if it ends in the state in which it began.
    struct OpenCall {
        std::uint32_t call = 0;
        CallMemo::Yield start;
        ExpanderState state;
        std::size_t side_effects = 0;
    };

    /// A section that will be noted if it passes nothing on to later text and takes nothing but macros from earlier
    /// text. So the last three fields must stay as they are, and `note_unshareable` is for all that they do not show.
    struct OpenSection {
        Section start;  ///< Its counts are the totals before it.
        std::uint32_t first_token = 0;
        std::size_t first_callee = 0;  ///< In `callees_`.
        std::size_t quoted_placeholders = 0;
        ExpanderState state;
        std::size_t side_effects = 0;
    };

    static constexpr std::uint32_t unshareable = static_cast<std::uint32_t>(-1);

    [[nodiscard]] Cursor& top() { return cursors_.back(); }
    [[nodiscard]] FrameRange range_at(std::uint32_t index) const;

    // expander.cpp
    void read_texts();
    void push(Cursor cursor);
    void pause();
    void pop();
    void read_plain_tokens();
    void read_token();
    void open_block(std::uint32_t index, std::uint32_t length);
    void close_block(std::uint32_t index);
    void close_list(std::uint32_t index);
    void add_value(Node::Kind kind, std::uint32_t index);
    void add_placeholder(std::uint32_t index);
    void add_operand(std::optional<float> value);
    void close_sum();
    void abandon_sums();
    void report_mistake(std::uint32_t index);
    void settle_decimal_comma(Mistake& mistake, std::uint32_t index) const;
    void report_flaws(std::uint32_t first, std::uint32_t last);
    /// Skips what could not be expanded, and suppresses the errors that would follow from that.
    void skip_to(std::uint32_t index);
    [[nodiscard]] bool awaits_includer(std::uint32_t index) const;
    /// Whether an includer may paste its arguments into this file, macro bodies and all.
    [[nodiscard]] bool awaits_arguments(const ParsedFile* file) const {
        return root_.has_includer && file == root_.parsed.get();
    }
    void give_up(const Rule& rule, FrameRange at, Message message);

    // directives.cpp
    void open_list(std::uint32_t index);
    void define(std::uint32_t index);
    void record_use(FrameRange name, const Macro& macro);
    void call(std::uint32_t index);
    void include(std::uint32_t index);
    void mod_list(std::uint32_t index);
    void unknown_directive(std::uint32_t index);
    bool has_quoted_name(std::uint32_t list, std::uint32_t name);
    bool read_arguments(std::uint32_t list, std::uint32_t first);
    bool ends_early(std::uint32_t closer);
    void skip_loose_arguments(std::uint32_t index);
    void report_unknown_macro(FrameRange at, std::string_view name);
    void report_bad_argument(std::uint32_t list, std::uint32_t index, bool positional);
    /// `has_near_miss` says whether the layers hold what was surely meant. It is asked only if that matters.
    void soften_if_unsure(Diagnostic& diagnostic, const std::function<bool()>& has_near_miss) const;

    // entering.cpp
    void include_presets();
    void enter_file(const File& file, detail::Frame frame);
    void enter(Cursor cursor, detail::Frame frame, std::uint32_t source, std::string_view text);
    [[nodiscard]] bool passes_call_limit(std::size_t more_calls, std::size_t more_frames) const;
    bool charge_limits(const detail::Frame& frame, std::size_t bytes);
    void report_depth(const detail::Frame& frame);

    // mod_lists.cpp
    [[nodiscard]] ExpanderState state() const;
    void add_macro(const Macro& macro);
    void begin_mod_list(std::string flag, bool is_on, std::uint32_t first, std::uint32_t last);
    void end_mod_list();
    void distrust_mod_lists_from(std::uint32_t node);

    // repeated_calls.cpp
    /// A count that rises with all that a copy of a call would not do, apart from what `state` shows.
    [[nodiscard]] std::size_t side_effects() const;
    /// Whether tokens now become nodes as they are.
    [[nodiscard]] bool yields_plainly() const;
    /// For the text that is about to be read with `arguments_`. True if its nodes have been copied instead.
    bool copy_if_repeated(const Cursor& cursor);
    /// Whether the copies of a yield are folded. If so, its nodes are kept as their original.
    bool prepare_to_fold(CallMemo::Yield& yield);
    void copy_yield(CallMemo::Yield& yield, std::uint32_t frame);
    void end_call();

    // sections.cpp
    void note_callee(const Macro& macro);
    /// Keeps the text that is being read from being a section. See `OpenSection`.
    void note_unshareable();
    [[nodiscard]] std::optional<Section> section_at_cursor() const;
    [[nodiscard]] bool reads_as(const Section& earlier) const;
    /// True if one was left out.
    bool begin_or_leave_out_section();
    void leave_out(const Section& earlier, const Section& here);
    void end_section_if_over();
    void end_section(OpenSection open);

    const detail::Store& store_;
    const Root& root_;
    const Limits& limits_;
    std::span<const TextRepair> repairs_;
    detail::Tree& tree_;
    TreeBuilder builder_;
    DiagnosticLog log_;
    MacroTable macros_;
    Balance balance_;

    std::vector<Cursor> cursors_;
    std::vector<Sum> sums_;
    std::vector<Argument> arguments_;
    std::vector<Match> matches_;
    Placeholders placeholders_;
    Splicer splicer_;
    InertCalls inert_calls_;
    std::deque<std::string> position_names_;
    std::vector<std::unique_ptr<SyntaxTree>> spare_syntax_;
    std::vector<std::unique_ptr<SyntaxTree>> kept_syntax_;  ///< Pasted texts that a macro or a mod list points into.
    std::unordered_map<const File*, const ParsedFile*> opened_;
    std::unordered_set<std::string> tested_flags_;

    const File* presets_ = nullptr;  ///< Still to be included.
    std::size_t mod_depth_ = 0;      ///< How many texts were on the stack when the active mod list opened, or 0.
    std::uint32_t mod_end_ = 0;
    std::size_t calls_ = 0;
    std::size_t bytes_ = 0;
    std::size_t mistakes_ = 0;
    std::size_t unknown_macros_ = 0;
    std::uint32_t nodes_at_stray_ = 0;
    std::size_t expected_strays_ = 0;  ///< How many `)` earlier mistakes have left over.
    bool lost_macros_ = false;         ///< Text that may have defined macros could not be read.

    ModLists mod_lists_;
    std::size_t upsets_ = 0;
    std::optional<Totals> first_reading_;
    std::optional<std::size_t> outer_texts_;  ///< Set for `read_content`: how many texts lie around the list.
    std::size_t replayed_defines_ = 0;
    FlagMacros flag_macros_;

    CallMemo memo_;
    std::vector<OpenCall> open_calls_;
    std::size_t folded_frames_ = 0;
    /// Mod lists, sections, defines that are not in a file's own text, and texts that close a block of their caller.
    std::size_t unrepeatable_forms_ = 0;

    SectionUse sections_;
    std::optional<OpenSection> open_section_;
    std::vector<std::uint32_t> callees_;     ///< For each call, the macro's position in `macros_`, or `unshareable`.
    std::vector<std::size_t> last_callers_;  ///< For each macro, the number of the last section that has called it.
};

}  // namespace extkit
