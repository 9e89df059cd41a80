#include "gesso/fixer.hpp"
#include "report/words.hpp"
#include "unity/files/value.hpp"

#include <fmt/compile.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <cmath>

namespace gesso::checker {
namespace {

using rapidjson::StringBuffer;

/// One JSON object. Its keys are written in the order of the calls.
template <class Writer>
class Object {
public:
    explicit Object(Writer& writer) : writer_(writer) { writer_.StartObject(); }
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() { writer_.EndObject(); }

    template <class T>
    Object& add(const char* key, const T& value) {
        writer_.Key(key);
        write(value);
        return *this;
    }

    template <class Fill>
    Object& add_object(const char* key, const Fill& fill) {
        writer_.Key(key);
        Object object(writer_);
        fill(object);
        return *this;
    }

    /// An array of objects, each filled by `fill(object, item)` and kept to one line.
    template <class Items, class Fill>
    Object& add(const char* key, const Items& items, const Fill& fill) {
        writer_.Key(key);
        writer_.StartArray();
        for (const auto& item : items) {
            write_line(rapidjson::kObjectType, [&](rapidjson::Writer<StringBuffer>& line) {
                Object<rapidjson::Writer<StringBuffer>> object(line);
                fill(object, item);
            });
        }
        writer_.EndArray();
        return *this;
    }

private:
    template <class Write>
    void write_line(rapidjson::Type type, const Write& write_value) {
        StringBuffer buffer;
        rapidjson::Writer<StringBuffer> line(buffer);
        write_value(line);
        writer_.RawValue(buffer.GetString(), buffer.GetSize(), type);
    }

    void write(std::string_view text) {
        const std::string valid = unity::valid_utf8(text);
        writer_.String(valid.data(), static_cast<rapidjson::SizeType>(valid.size()));
    }
    void write(std::integral auto number) { writer_.Int64(static_cast<int64_t>(number)); }
    void write(float number) { write_float(writer_, number); }
    void write(Vec2 pair) { write_floats({pair.x, pair.y}); }
    void write(const Rect& rect) { write_floats({rect.x, rect.y, rect.width, rect.height}); }
    void write(const std::array<uint32_t, 2>& range) {
        write_line(rapidjson::kArrayType, [&](auto& line) {
            line.StartArray();
            line.Uint(range[0]);
            line.Uint(range[1]);
            line.EndArray();
        });
    }
    void write(const std::vector<std::string>& texts) {
        writer_.StartArray();
        for (const std::string& text : texts) {
            write(text);
        }
        writer_.EndArray();
    }

    /// With the fewest digits that give the same float back. JSON has no infinity and no NaN, so those are null.
    static void write_float(auto& writer, float number) {
        const std::string digits = std::isfinite(number) ? fmt::to_string(number + 0.0F) : "null";
        writer.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
    }
    void write_floats(std::initializer_list<float> numbers) {
        write_line(rapidjson::kArrayType, [&](auto& line) {
            line.StartArray();
            for (const float number : numbers) {
                write_float(line, number);
            }
            line.EndArray();
        });
    }

    Writer& writer_;
};

using Top = Object<rapidjson::PrettyWriter<StringBuffer>>;
using Row = Object<rapidjson::Writer<StringBuffer>>;

std::string write_top(const std::function<void(Top&)>& fill) {
    StringBuffer buffer;
    rapidjson::PrettyWriter<StringBuffer> writer(buffer);
    writer.SetIndent(' ', 2);
    {
        Top top(writer);
        fill(top);
    }
    buffer.Put('\n');
    return {buffer.GetString(), buffer.GetSize()};
}

template <class Writer>
void add_cost(Object<Writer>& object, const Cost& cost) {
    object.add("draws", cost.draws).add("draws_range", std::array{cost.least_draws, cost.greatest_draws});
    object.add("overdraw", cost.overdraw).add("elements", cost.elements).add("vertices", cost.vertices);
}

std::vector<std::string> sentences(std::span<const Unknown> unknown) {
    std::vector<std::string> texts(unknown.size());
    std::ranges::transform(unknown, texts.begin(), report::sentence);
    return texts;
}

void fill_error(Row& row, const Error& error) {
    row.add("file", error.file).add("line", error.line).add("message", error.message);
}

void fill_finding(Row& row, const Finding& finding) {
    row.add("rule", finding.rule).add("file", finding.file).add("line", finding.line);
    row.add("path", finding.path).add("message", finding.message).add("level", report::name_of(finding.level));
    row.add_object("price", [&](Row& price) {
        const auto& [draws, pixels, vertices, rebuilt, tests, bytes] = finding.price;
        price.add("draws", draws).add("pixels", pixels).add("vertices", vertices).add("rebuilt", rebuilt);
        price.add("tests", tests).add("bytes", bytes);
    });
    row.add("screens", finding.screens).add("key", finding.key);
}

void fill_screen(Row& row, const ScreenSummary& screen) {
    row.add("file", screen.file).add("policy", report::name_of(screen.policy));
    add_cost(row, screen.cost);
    row.add("worst_draws", screen.costliest().draws).add("unknown", sentences(screen.unknown));
    row.add("panels", screen.panels,
            [](Row& panel_row, const Panel& panel) { add_cost(panel_row.add("path", panel.path), panel.cost); });
}

void add_place(Row& row, const Mesh& mesh) {
    row.add("batch", mesh.batch).add("depth", mesh.depth).add("material", mesh.material);
}

void fill_node(Row& row, const Node& node) {
    row.add("name", node.name).add("path", node.path).add("rect", node.rect);
    if (!node.meshes.empty()) {
        add_place(row, node.meshes.front());
    }
    if (node.meshes.size() > 1) {
        row.add("further_meshes", std::span(node.meshes).subspan(1), [](Row& mesh_row, const Mesh& mesh) {
            add_place(mesh_row.add("role", mesh.role == Mesh::Role::MaskPop ? "mask_pop" : "sub_mesh"), mesh);
        });
    }
    if (node.anchored) {
        row.add("anchored_position", node.anchored->position).add("size_delta", node.anchored->size_delta);
    }
}

} // namespace

std::string to_json(const CheckResult& result) {
    return write_top([&](Top& top) {
        top.add("base", result.base).add("screen", result.screen).add("files", result.file_count);
        top.add("screens", result.screens, fill_screen);
        top.add("findings", result.findings, fill_finding);
        top.add("errors", result.errors, fill_error);
    });
}

std::string to_json(const TreeResult& result) {
    return write_top([&](Top& top) {
        top.add("file", result.file).add("screen", result.screen).add("policy", report::name_of(result.policy));
        add_cost(top, result.cost);
        top.add("nodes", result.nodes, fill_node);
        top.add("batches", result.batches, [&](Row& row, const Batch& batch) {
            row.add("batch", &batch - result.batches.data()).add("first", result.nodes[batch.first].path);
            if (batch.broke) {
                row.add("reason", batch.broke->reason).add("after", result.nodes[batch.broke->before].path);
            }
            row.add("meshes", batch.meshes).add("vertices", batch.vertices);
            row.add("material", batch.material).add("textures", batch.textures);
        });
        top.add("switched_off", result.panels).add("unknown", sentences(result.unknown));
    });
}

std::string to_json(const RenderResult& result) {
    return write_top([&](Top& top) {
        const ScreenSummary& screen = result.summary;
        top.add("file", screen.file).add("screen", result.screen).add("policy", report::name_of(screen.policy));
        add_cost(top, screen.cost);
        top.add("unknown", sentences(screen.unknown));
    });
}

std::string to_json(const RulePage& page) {
    return to_json({&page, 1});
}

std::string to_json(std::span<const RulePage> pages) {
    return write_top([&](Top& top) {
        top.add("rules", pages, [](Row& row, const RulePage& page) {
            row.add("rule", page.name).add("summary", page.summary).add("finds", page.finds).add("why", page.why);
            row.add("marker", page.marker).add("before", page.before).add("after", page.after);
        });
    });
}

std::string to_json(std::span<const Error> errors) {
    return write_top([&](Top& top) { top.add("errors", errors, fill_error); });
}

} // namespace gesso::checker

namespace gesso::fixer {

using checker::Row;
using checker::Top;

std::string to_json(const Plan& plan, bool is_applied) {
    const auto fill_edit = [](Row& row, const Edit& edit) {
        row.add("rule", edit.rule).add("file", edit.file).add("line", edit.line).add("path", edit.path);
        row.add("message", edit.message).add("check", edit.check);
    };
    const auto fill_screen = [](Row& row, const ScreenCosts& screen) {
        row.add("file", screen.file).add("draws_before", screen.before.draws).add("draws", screen.after.draws);
        row.add("overdraw_before", screen.before.overdraw).add("overdraw", screen.after.overdraw);
        row.add("raycast_targets_before", screen.before.raycast_targets);
        row.add("raycast_targets", screen.after.raycast_targets);
    };
    return checker::write_top([&](Top& top) {
        top.add("status", is_applied ? "applied" : "planned").add("screens", plan.screens, fill_screen);
        top.add("edits", plan.edits, fill_edit).add("held_back", plan.held_back, fill_edit);
        top.add("notes", plan.notes).add("errors", plan.errors, checker::fill_error);
    });
}

std::string to_json(const Undone& undone) {
    return checker::write_top([&](Top& top) {
        top.add("restored", undone.restored).add("removed", undone.removed);
        top.add("errors", undone.errors, checker::fill_error);
    });
}

} // namespace gesso::fixer
