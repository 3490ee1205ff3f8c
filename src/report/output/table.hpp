#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace extkit {

enum class Align : std::uint8_t { left, right };

/// A text table whose columns line up. Cells may hold any bytes: they are made `printable`.
///
///     Table table({{"gait"}, {"speed", Align::right}});
///     table.add_row({"walk", short_number(5.25)});
class Table {
public:
    struct Column {
        std::string title;
        Align align = Align::left;
    };

    /// If every title is empty there is no heading.
    explicit Table(std::vector<Column> columns);

    /// Missing cells are blank, and surplus ones get columns without a title.
    void add_row(std::vector<std::string> cells);
    [[nodiscard]] bool empty() const { return rows_.empty(); }

    /// Each line starts with `indent` spaces and ends in a line end. With `colour` the heading is bold.
    [[nodiscard]] std::string text(bool colour = false, std::size_t indent = 0) const;

private:
    std::vector<Column> columns_;
    std::vector<std::vector<std::string>> rows_;
};

}  // namespace extkit
