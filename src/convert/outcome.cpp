#include "gesso/converter.hpp"
#include "report/json_writer.hpp"
#include "report/table.hpp"
#include "report/words.hpp"

namespace gesso::converter {

using namespace report;

std::string to_text(const Conversion& conversion, const checker::TextStyle& style) {
    std::string text = fmt::format("Converted {}.\n", printable(conversion.file));
    for (const Trial& trial : conversion.trials) {
        text += fmt::format("At {}{}: {} of {} the same.\n", size_of(trial.screen),
                            trial.scale != 1 ? fmt::format(", scale {:.4g}", trial.scale) : "", trial.matching,
                            counted(trial.nodes, "rectangle"));
    }
    text += conversion.unexpressed.empty() ? "" : '\n' + inked("Not expressed", bold, style.color) + '\n';
    for (const checker::Unknown& loss : conversion.unexpressed) {
        text += "- " + printable(sentence(loss)) + '\n';
    }
    return text;
}

std::string to_json(const Conversion& conversion) {
    return write_top([&](Top& top) {
        top.add("file", conversion.file).add("sizes", conversion.trials, [](Row& row, const Trial& trial) {
            row.add("screen", trial.screen).add("scale", trial.scale);
            row.add("nodes", trial.nodes).add("matching", trial.matching);
        });
        top.add("unexpressed", conversion.unexpressed, [](Row& row, const checker::Unknown& loss) {
            row.add("message", loss.message).add("path", loss.path).add("objects", loss.objects);
        });
    });
}

} // namespace gesso::converter
