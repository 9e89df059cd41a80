#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gesso::report {

/// An ANSI style, as the parameters of its escape. Empty is plain.
using Ink = std::string_view;
inline constexpr Ink bold = "1";
inline constexpr Ink dim = "2";
inline constexpr Ink red = "1;31";
inline constexpr Ink yellow = "33";

/// The text made printable, then styled if `color` is on.
std::string inked(std::string_view text, Ink ink, bool color);

/// Rows in aligned columns, for a terminal. Cells may hold any bytes.
class Table {
public:
    enum class Kind : uint8_t {
        Number, ///< Aligned right.
        Word,   ///< Never shortened.
        Name,   ///< May lose its end.
        Path,   ///< May lose its start.
    };
    struct Column {
        std::string heading;
        Kind kind = Kind::Word;
    };
    struct Cell {
        std::string text;
        Ink ink;
    };

    explicit Table(const std::vector<Column>& columns);

    void add_row(std::vector<Cell> cells);
    /// Shortens the widest names and paths until rows fit `width`, if they can. An empty column is left out.
    std::string to_text(size_t width, bool color) const;

private:
    std::vector<size_t> fit_columns(size_t width) const;

    std::vector<Kind> kinds_;
    std::vector<std::vector<Cell>> rows_; ///< The headings first.
};

} // namespace gesso::report
