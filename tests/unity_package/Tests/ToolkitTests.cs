using System;
using UnityEngine;
using UnityEngine.UIElements;

namespace Gesso.Tests
{
    sealed class ToolkitTests : Fixture
    {
        static readonly Style Wide = new Style { width = Size.Fill() };

        public void ImguiRectsFollowWhatIsDescribed()
        {
            using var gui = new GuiLayout();
            var (plain, wrapping) = (new GUIStyle(), new GUIStyle { wordWrap = true });
            var (close, story) = (new GUIContent("Close"), new GUIContent(new string('x', 50)));
            Rect button = default, text = default;
            bool showsBar = true;
            void OnGui()
            {
                gui.Begin(new Rect(100, 50, 220, 300), new Style { padding = 10 });
                if (showsBar)
                {
                    gui.Push(new Style { width = Size.Fill(), layout = Arrangement.Row });
                    gui.Item(Wide);
                    button = gui.Item(default, close, plain);
                    gui.Pop();
                }
                text = gui.Item(Wide, story, wrapping);
                gui.End();
            }
            OnGui();
            int calls = Solver.Calls;
            Equal(Garbage(OnGui), 0);
            Equal((button, text, Solver.Calls), (new Rect(260, 60, 50, 20), new Rect(110, 80, 200, 60), calls));
            showsBar = false;
            OnGui();
            OnGui();
            Equal(text, new Rect(110, 60, 200, 60));
            Throws<InvalidOperationException>(gui.Pop);
        }

        public void ToolkitElementsStandInAGrid()
        {
            var container = new VisualElement();
            using var layout =
                new ElementLayout(container, new Style { layout = Arrangement.Grid, columns = "auto 1fr" });
            TextElement name = layout.Add(new TextElement { text = "Name" });
            TextElement story = layout.Add(new TextElement { text = new string('x', 30) }, Wide);
            Rect Inline(VisualElement element) =>
                new Rect(element.style.left, element.style.top, element.style.width, element.style.height);
            Player.Frame();
            container.layout = new Rect(0, 0, 240, 100);
            Equal(Inline(story), new Rect(40, 0, 200, 40));
            name.text = "A longer name!";
            Player.Frame();
            Equal(Inline(story), new Rect(140, 0, 100, 60));
            layout.Remove(name);
            Player.Frame();
            Equal(Inline(story), new Rect(0, 0, 300, 20));
            layout.Remove(story);
            TextElement late = layout.Add(new TextElement { text = "Late" });
            Frames(2);
            Equal(Inline(late), new Rect(0, 0, 40, 20));
        }
    }
}
