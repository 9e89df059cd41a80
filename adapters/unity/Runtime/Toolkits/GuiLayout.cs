using System;
using System.Collections.Generic;
using UnityEngine;

namespace Gesso
{
    /// <summary>
    /// Rectangles for IMGUI. Describe the same boxes in every OnGUI event, as for GUILayout. Each call returns what the
    /// last End worked out, and Unity sends a Layout event before each other one.
    /// </summary>
    /// <example><code>
    /// gui.Begin(area, new Style { layout = Arrangement.Row });
    /// GUI.Label(gui.Item(new Style { width = Size.Fill() }, title, GUI.skin.label), title);
    /// if (GUI.Button(gui.Item(default, close, GUI.skin.button), close)) Close();
    /// gui.End();
    /// </code></example>
    public sealed class GuiLayout : IDisposable
    {
        sealed class GuiBox : Box
        {
            public readonly List<GuiBox> Children = new List<GuiBox>();
            public readonly GUIContent Content = new GUIContent();
            public GuiBox Parent;
            public GUIStyle Look;
            public Vector2 Origin;
            public int Used;

            public override float ContentHeightAt(float width) => Look.CalcHeight(Content, width);
        }

        readonly GuiBox root = new GuiBox();
        readonly Solver solver;
        GuiBox open;

        public GuiLayout() => solver = new Solver(root);

        public void Dispose() => solver.Dispose();

        /// <summary>A root that is not given a size in pixels fills the area.</summary>
        public void Begin(Rect area, Style style = default)
        {
            style.width = style.width.unit == Unit.Pixels ? style.width : area.width;
            style.height = style.height.unit == Unit.Pixels ? style.height : area.height;
            solver.Set(root, style, style.content);
            (open, root.Used, root.Origin) = (root, 0, area.position);
        }

        /// <summary>Opens a container, which lasts until Pop.</summary>
        public Rect Push(in Style style)
        {
            open = Next(style);
            open.MeasuredAt = null;
            solver.Set(open, style, style.content);
            return new Rect(open.Origin, open.Rect.size);
        }

        public void Pop()
        {
            if (open?.Parent == null)
                throw new InvalidOperationException("Gesso: Pop has no Push.");
            Trim(open);
            open = open.Parent;
        }

        public Rect Item(in Style style)
        {
            Rect rect = Push(style);
            Pop();
            return rect;
        }

        /// <summary>An item that holds what <paramref name="look"/> would draw. Its text may wrap.</summary>
        public Rect Item(in Style style, GUIContent content, GUIStyle look)
        {
            GuiBox box = Next(style);
            Trim(box);
            // A copy, since callers reuse one GUIContent.
            (box.Look, box.Content.text, box.Content.image) = (look, content.text, content.image);
            Vector2 size = look.CalcSize(content);
            box.MeasuredAt = look.wordWrap ? box.MeasuredAt ?? size.x : null;
            if (box.MeasuredAt is float width)
                size.y = box.ContentHeightAt(width);
            solver.Set(box, style, size);
            return new Rect(box.Origin, box.Rect.size);
        }

        public void End()
        {
            if (open != root)
                throw new InvalidOperationException("Gesso: End needs a Begin, and a Pop for each Push.");
            Trim(root);
            open = null;
            solver.Settle();
            solver.Drain(_ => { });
        }

        GuiBox Next(in Style style)
        {
            if (open == null)
                throw new InvalidOperationException("Gesso: call Begin first.");
            if (open.Used == open.Children.Count)
            {
                open.Children.Add(new GuiBox { Parent = open });
                solver.Add(open.Children[open.Used], open, open.Used, style);
            }
            GuiBox box = open.Children[open.Used++];
            (box.Used, box.Origin) = (0, open.Origin + box.Rect.position);
            return box;
        }

        /// <summary>Removes the children that were not described this time.</summary>
        void Trim(GuiBox box)
        {
            for (int i = box.Children.Count - 1; i >= box.Used; i--)
            {
                GuiBox child = box.Children[i];
                child.Used = 0;
                Trim(child);
                solver.Remove(child);
                solver.Forget(child);
                box.Children.RemoveAt(i);
            }
        }
    }
}
