#include "unity/files/scripts.hpp"

#include <algorithm>

namespace gesso::unity {
namespace {

struct KnownScript {
    Script script;
    std::string_view name;
    Guid guid;
    int32_t id_in_dll; ///< 0 for a script that is newer than the DLLs.
};

constexpr KnownScript known_scripts[] = {
    {Script::Image, "Image", Guid::parse("fe87c0e1cc204ed48ad3b37840f39efc"), -765806418},
    {Script::RawImage, "RawImage", Guid::parse("1344c3c82d62a2a41a3576d8abb8e3ea"), -98529514},
    {Script::Text, "Text", Guid::parse("5f7201a12d95ffc409449d95f23cf332"), 708705254},
    {Script::Mask, "Mask", Guid::parse("31a19414c41e5ae4aae2af33fee712f6"), -1200242548},
    {Script::RectMask2D, "RectMask2D", Guid::parse("3312d7739989d2b4e91e6319e9a96d76"), -146154839},
    {Script::Selectable, "Selectable", Guid::parse("7a98125502f715b4b83cfb77b434e436"), -234403039},
    {Script::Button, "Button", Guid::parse("4e29b1a8efbd4b44bb3f3716e73f07ff"), 1392445389},
    {Script::Toggle, "Toggle", Guid::parse("9085046f02f69544eb97fd06b6048fe2"), 2109663825},
    {Script::ToggleGroup, "ToggleGroup", Guid::parse("2fafe2cfe61f6974895a912c3755e8f1"), -1184210157},
    {Script::Slider, "Slider", Guid::parse("67db9e8f0e2ae9c40bc1e2b64352a6b4"), -113659843},
    {Script::Scrollbar, "Scrollbar", Guid::parse("2a4db7a114972834c8e4117be1d82ba3"), -2061169968},
    {Script::ScrollRect, "ScrollRect", Guid::parse("1aa08ab6e0800fa44ae55d278d1423e3"), 1367256648},
    {Script::Dropdown, "Dropdown", Guid::parse("0d0b652f32a2cc243917e4028fa0f046"), 853051423},
    {Script::InputField, "InputField", Guid::parse("d199490a83bb2b844b9695cbf13b01ef"), 575553740},
    {Script::CanvasScaler, "CanvasScaler", Guid::parse("0cd44c1031e13a943bb63640046fad76"), 1980459831},
    {Script::GraphicRaycaster, "GraphicRaycaster", Guid::parse("dc42784cf147c0c48a680349fa168899"), 1301386320},
    {Script::HorizontalLayoutGroup, "HorizontalLayoutGroup", Guid::parse("30649d3a9faa99c48a7b1166b86bf2a0"),
     -405508275},
    {Script::VerticalLayoutGroup, "VerticalLayoutGroup", Guid::parse("59f8146938fff824cb5fd77236b75775"), 1297475563},
    {Script::GridLayoutGroup, "GridLayoutGroup", Guid::parse("8a8695521f0d02e499659fee002a26c2"), -2095666955},
    {Script::LayoutElement, "LayoutElement", Guid::parse("306cc8c2b49d7114eaa3623786fc2126"), 1679637790},
    {Script::ContentSizeFitter, "ContentSizeFitter", Guid::parse("3245ec927659c4140ac4f8d17403cc18"), 1741964061},
    {Script::AspectRatioFitter, "AspectRatioFitter", Guid::parse("86710e43de46f6f4bac7c8e50813a599"), -1254083943},
    {Script::Shadow, "Shadow", Guid::parse("cfabb0440166ab443bba8876756fdfa9"), 1573420865},
    {Script::Outline, "Outline", Guid::parse("e19747de3f5aca642ab2be37e372fb86"), -900027084},
    {Script::PositionAsUV1, "PositionAsUV1", Guid::parse("020ee4c1798a3d243a4b8cbfee6cac2d"), 1849938685},
    {Script::EventSystem, "EventSystem", Guid::parse("76c392e42b5098c458856cdf6ecaaaa1"), -619905303},
    {Script::EventTrigger, "EventTrigger", Guid::parse("d0b148fe25e99eb48b9724523833bab1"), -1862395651},
    {Script::StandaloneInputModule, "StandaloneInputModule", Guid::parse("4f231c4fb786f3946a6b90b886c48677"),
     1077351063},
    {Script::TouchInputModule, "TouchInputModule", Guid::parse("2d49b7c1bcd2e07499844da127be038d"), 1997211142},
    {Script::PhysicsRaycaster, "PhysicsRaycaster", Guid::parse("c49b4cc203aa6414fae5c798d1d0e7d6"), -768656878},
    {Script::Physics2DRaycaster, "Physics2DRaycaster", Guid::parse("56666c5a40171f54783dd416a44f42bf"), -1690312454},
    {Script::RaycastReceiver, "RaycastReceiver", Guid::parse("9353b7d498b954a06ae1228982925d0b"), 0},
    {Script::SafeArea, "SafeArea", Guid::parse("a6db4464bd7104c4dbef4aa949a06e0a"), 0},
    {Script::TextMeshProUGUI, "TextMeshProUGUI", Guid::parse("f4688fdb7df04437aeb418b961361dc5"), 1453722849},
    {Script::TextMeshPro, "TextMeshPro", Guid::parse("9541d86e2fd84c1d9990edf0852d74ab"), -806885394},
    {Script::TmpSubMeshUI, "TMP_SubMeshUI", Guid::parse("058cba836c1846c3aa1c5fd2e28aea77"), 1908110080},
    {Script::TmpSubMesh, "TMP_SubMesh", Guid::parse("07994bfe8b0e4adb97d706de5dea48d5"), 1330537494},
    {Script::TmpInputField, "TMP_InputField", Guid::parse("2da0c512f12947e489f739169773d7ca"), -1620774994},
    {Script::TmpDropdown, "TMP_Dropdown", Guid::parse("7b743370ac3e4ec2a1668f5455a8ef8a"), 1148083418},
    {Script::TmpFontAsset, "TMP_FontAsset", Guid::parse("71c1514a6bd24e1e882cebbe1904ce04"), -667331979},
    {Script::TmpSpriteAsset, "TMP_SpriteAsset", Guid::parse("84a92b25f83d49b9bc132d206b370281"), 2019389346},
    {Script::TmpSettings, "TMP_Settings", Guid::parse("2705215ac5b84b70bacc50632be6e391"), -395462249},
    {Script::TmpSelectionCaret, "TMP_SelectionCaret", Guid::parse("ca819640f53b48919bf7774744f7f15e"), 0},
    {Script::TmpSpriteAnimator, "TMP_SpriteAnimator", Guid::parse("6366ee97f6b541449155028b9487355a"), 0},
};

/// uGUI's two DLLs, up to Unity 2019.1, and TextMeshPro's.
constexpr Guid known_dlls[] = {Guid::parse("f5f67c52d1564df4a8936ccd202a3bd8"),
                               Guid::parse("f70555f144d8491a825f0804e09c671c"),
                               Guid::parse("89f0137620f6af44b9ba852b4190e64e")};

} // namespace

Script identify_script(const Reference& script) {
    const bool in_dll = script && std::ranges::find(known_dlls, script.guid) != std::end(known_dlls);
    for (const KnownScript& known : known_scripts) {
        if (in_dll ? known.id_in_dll == script.file_id : known.guid == script.guid) {
            return known.script;
        }
    }
    return Script::Other;
}

std::string_view class_name(Script script) {
    const auto* known = std::ranges::find(known_scripts, script, &KnownScript::script);
    return known != std::end(known_scripts) ? known->name : std::string_view();
}

Script script_named(std::string_view name) {
    const auto* known = std::ranges::find(known_scripts, name, &KnownScript::name);
    return known != std::end(known_scripts) ? known->script : Script::Other;
}

bool is_selectable(Script role) {
    constexpr Script selectables[] = {Script::Selectable, Script::Button,      Script::Toggle,
                                      Script::Slider,     Script::Scrollbar,   Script::Dropdown,
                                      Script::InputField, Script::TmpDropdown, Script::TmpInputField};
    return std::ranges::find(selectables, role) != std::end(selectables);
}

} // namespace gesso::unity
