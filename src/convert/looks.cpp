#include "convert/looks.hpp"

#include "unity/files/paths.hpp"
#include "unity/import/fields.hpp"
#include "unity/import/roots.hpp"
#include "unity/import/textures.hpp"
#include "unity/text/shaped_block.hpp"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <filesystem>
#include <numbers>

namespace gesso::convert {
namespace {

using unity::Script;

bool has_picture(const unity::ScreenTexture& texture) {
    return texture.file != nullptr && texture.file->pixels == unity::TextureFile::Pixels::Readable;
}

Color multiplied(Color a, Color b) {
    const auto channel = [](int x, int y) { return static_cast<uint8_t>((x * y + 127) / 255); };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a)};
}

/// The file of outlines behind a Text's font or a TextMeshPro font asset, if the project has it.
const unity::Asset* font_file(const unity::Project& project, const unity::Reference& font) {
    const unity::Asset* asset = project.find(font.guid);
    if (asset != nullptr && unity::has_extension(asset->path, ".asset")) {
        struct Source {
            const unity::Asset* asset;
        };
        asset = project
                    .load_once<Source>(
                        asset->path,
                        [&] {
                            const unity::FileFields fields(project, asset->path, unity::ClassId::MonoBehaviour);
                            return Source{project.find(unity::Guid::parse(fields["m_SourceFontFileGUID"].text()))};
                        })
                    .asset;
    }
    const bool has_outlines = asset != nullptr && asset->kind == FileKind::File &&
                              (unity::has_extension(asset->path, ".ttf") || unity::has_extension(asset->path, ".otf"));
    return has_outlines ? asset : nullptr;
}

std::string letters_of(const unity::RichText& rich) {
    std::string text;
    for (const unity::RichCharacter& character : rich.characters) {
        if (character.code < unity::RichCharacter::first_inset) {
            utf8::unchecked::append(character.code, std::back_inserter(text));
        }
    }
    return unity::valid_utf8(text);
}

} // namespace

uint32_t Looks::id_of(const std::string& path, const std::string& part) {
    // MinGW's library reads only char8_t as UTF-8.
    const auto as_path = [](std::string_view text) {
        return std::filesystem::path(std::u8string(text.begin(), text.end()));
    };
    const std::string name = as_path(path).lexically_relative(as_path(folder_)).generic_string() + part;
    const auto [entry, is_new] = ids_.try_emplace(name, names_.size() + 1);
    if (is_new) {
        names_.push_back(unity::valid_utf8(name));
    }
    return entry->second;
}

Vec2 Looks::content_of(uint32_t object) const {
    const canvas::Graphic& graphic = screen_.canvas().graphic(unity::node_of(object));
    if (graphic.source != nullptr) {
        return {unset, unset};
    }
    return graphic.image && has_picture(screen_.texture(graphic.image->sprite.texture))
               ? graphic.image->sprite.size != Vec2{} ? natural_size(*graphic.image) : Vec2{unset, unset}
               : Vec2{};
}

void Looks::give_image(uint32_t object, Ui& ui, NodeId node) {
    const canvas::Graphic& graphic = screen_.canvas().graphic(unity::node_of(object));
    Image image = *graphic.image;
    image.color = multiplied(image.color, graphic.renderer_color);
    const unity::ScreenTexture& texture = screen_.texture(image.sprite.texture);
    if (!has_picture(texture)) {
        if (texture.kind != unity::ScreenTexture::Kind::White) {
            losses_.add("a sprite that is built into Unity, missing or unreadable is a plain colour", object);
        }
        ui.set_box(node, Box{.color = image.color});
        return;
    }
    // A document's picture has its clear margins, which Unity may have trimmed.
    const Vec2 whole = texture.file->size;
    const Sprite& sprite = image.sprite;
    const Vec2 corner = sprite.uv.min * whole - Vec2{sprite.trim.left, sprite.trim.top};
    const Vec2 size = sprite.size != Vec2{} ? sprite.size : sprite.uv.size() * whole;
    const Bounds part{{std::round(corner.x), std::round(corner.y)},
                      {std::round(corner.x + size.x), std::round(corner.y + size.y)}};
    const bool is_inside = part.has_area() && part.intersected({{}, whole}) == part;
    if (!is_inside) {
        losses_.add("a picture that is repeated or flipped by its UV rectangle is shown once", object);
    }
    const std::string fragment =
        !is_inside || part.size() == whole
            ? ""
            : fmt::format("#xywh={},{},{},{}", part.min.x, part.min.y, part.size().x, part.size().y);
    const bool has_border = image.mode == ImageMode::Sliced || image.mode == ImageMode::Tiled;
    image.sprite = {.texture = id_of(texture.file->asset->path, fragment),
                    .size = sprite.size,
                    .border = has_border ? sprite.border : Edges()};
    ui.set_image(node, image);
}

void Looks::give_text(const Draft& draft, const unity::Component& component, Ui& ui, NodeId node) {
    const unity::TextComponent text = unity::read_text_component(component.fields);
    const unity::RichText rich = unity::parse_rich_text(text.text, text.style, text.parsing);
    const unity::LetterStyle& letters = text.style;
    if (rich.styles.size() > 1 || !rich.insets.empty()) {
        losses_.add("rich text loses its tags", draft.object);
    }
    if (letters.bold || letters.italic || letters.underline || letters.strikethrough || text.letter_spacing != 0 ||
        letters.letter_case != unity::LetterCase::AsWritten || letters.align > unity::LineAlign::Right) {
        losses_.add("text loses bold, italics, lines, changes of case, letter spacing and justification", draft.object);
    }
    const unity::Asset* font = font_file(screen_.roles().project(), text.font);
    if (font == nullptr) {
        losses_.add("a font with no .ttf or .otf in the project gives way to the default one", draft.object);
    }
    const TextStyle style{.font = font != nullptr ? id_of(font->path) : 0,
                          .size = text.fits_size ? text.max_size : text.size,
                          .min_size = text.fits_size ? text.min_size : 0,
                          .line_spacing = std::max(0.0F, tidy(text.line_multiple + text.line_spacing)),
                          .wrap = text.wraps,
                          .ellipsis = text.overflow == unity::Overflow::Ellipsis,
                          .align = letters.align == unity::LineAlign::Center  ? TextAlign::Center
                                   : letters.align == unity::LineAlign::Right ? TextAlign::Right
                                                                              : TextAlign::Start,
                          .vertical_align = text.block_align == unity::BlockAlign::Top      ? VerticalAlign::Top
                                            : text.block_align == unity::BlockAlign::Bottom ? VerticalAlign::Bottom
                                                                                            : VerticalAlign::Middle};
    ui.set_text(node, letters_of(rich));
    ui.set_text_style(node, style);
    ui.set_text_color(node,
                      multiplied(letters.color, screen_.canvas().graphic(unity::node_of(draft.object)).renderer_color));

    const Edges& margin = text.margin;
    const bool margin_fits =
        draft.children.empty() && std::min({margin.top, margin.right, margin.bottom, margin.left}) >= 0 &&
        always(draft, [&](const Sample& sample) {
            return margin.left + margin.right <= sample.rect.width && margin.top + margin.bottom <= sample.rect.height;
        });
    if (Style padded = ui.style(node); margin != Edges() && margin_fits) {
        padded.padding = margin;
        ui.set_style(node, padded);
    } else if (margin != Edges()) {
        losses_.add("text loses margins that padding cannot stand for", draft.object);
    }
}

void Looks::give_group(uint32_t object, Ui& ui, NodeId node) {
    const canvas::Group& group = screen_.canvas().group(unity::node_of(object));
    const unity::Root& root = *screen_.roots().above(object);
    const bool is_canvas_root = root.object == object && root.kind != unity::Root::Kind::Loose;
    if (!is_canvas_root && node != ui.root()) {
        const auto [x, y, z, w] = group.tilt.rotation;
        // A half turn about x or y is the common way to mirror.
        const Vec2 x_axis{1 - 2 * (y * y + z * z), 2 * (x * y + z * w)};
        const Vec2 y_axis{2 * (x * y - z * w), 1 - 2 * (x * x + z * z)};
        const float area = x_axis.x * y_axis.y - x_axis.y * y_axis.x;
        if (!is_near(std::abs(area), 1, 1e-3F)) {
            losses_.add("a tilt out of the screen's plane is left out", object);
        }
        Transform transform = group.transform;
        const Vec2 mirror = area >= 0 ? Vec2{1, 1} : x_axis.x < 0 ? Vec2{-1, 1} : Vec2{1, -1};
        transform.scale = transform.scale * mirror;
        transform.rotation =
            tidy(-std::atan2(x_axis.y * mirror.x, x_axis.x * mirror.x) * 180 / std::numbers::pi_v<float>);
        ui.set_transform(node, transform.scale != Vec2{1, 1} || transform.rotation != 0 ? transform : Transform());
    }
    if (group.ignore_parent_opacity) {
        losses_.add("a CanvasGroup that ignores its parents still fades with them", object);
    }
    ui.set_opacity(node, group.opacity);
    ui.set_visible(node, group.enabled);
    ui.set_clip(node, group.clip);
    ui.set_mask(node, group.mask);
    ui.set_sort_order(node,
                      node == ui.root() || (is_canvas_root && group.sort == SortOrder()) ? std::nullopt : group.sort);
}

void Looks::give(const Draft& draft, Ui& ui, NodeId node) {
    const uint32_t object = draft.object;
    const canvas::Canvas& canvas = screen_.canvas();
    const canvas::Graphic& graphic = canvas.graphic(unity::node_of(object));
    const unity::Roles& roles = screen_.roles();
    if (graphic.image) {
        give_image(object, ui, node);
    } else if (graphic.source != nullptr) {
        give_text(draft, *roles.graphic_of(object), ui, node);
    }
    if (graphic.paint.material != 0) {
        losses_.add("a material with a shader of its own gives way to the built-in one", object);
    }
    ui.set_effects(node, canvas.effects(unity::node_of(object)));
    ui.set_hit_area(node, canvas.hit_area(unity::node_of(object)));
    give_group(object, ui, node);
    if (roles.find_any(object, {Script::Button, Script::Toggle, Script::Slider, Script::Scrollbar, Script::ScrollRect,
                                Script::InputField, Script::TmpInputField, Script::Dropdown, Script::EventTrigger}) !=
        nullptr) {
        losses_.add("a widget keeps its look as saved; its behaviour belongs in code", object);
    }
    if (roles.find(object, Script::Other) != nullptr || roles.find(object, unity::ClassId::Animator) != nullptr) {
        losses_.add("scripts and Animators are left out", object);
    }
}

} // namespace gesso::convert
