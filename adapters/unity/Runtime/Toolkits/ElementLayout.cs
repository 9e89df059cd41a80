using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UIElements;

namespace Gesso
{
    /// <summary>
    /// Lays out UI Toolkit elements, for what its flexbox lacks, such as grids. The container keeps the size that UI
    /// Toolkit gives it. Elements added here are positioned absolutely, so give them padding and margins in their
    /// Style, not in USS. Text is measured.
    /// </summary>
    public sealed class ElementLayout : IDisposable
    {
        sealed class ElementBox : Box
        {
            public readonly List<ElementBox> Children = new List<ElementBox>();
            public VisualElement Element;
            public ElementBox Parent;
            public Style Style;

            public override float ContentHeightAt(float width) => Measure(width, VisualElement.MeasureMode.Exactly).y;

            /// <summary>UI Toolkit gives NaN until the element has a panel and a font.</summary>
            public Vector2 Measure(float width, VisualElement.MeasureMode mode)
            {
                var text = (TextElement)Element;
                IResolvedStyle look = text.resolvedStyle;
                var frame = new Vector2(
                    look.paddingLeft + look.paddingRight + look.borderLeftWidth + look.borderRightWidth,
                    look.paddingTop + look.paddingBottom + look.borderTopWidth + look.borderBottomWidth);
                Vector2 size = frame +
                    text.MeasureTextSize(text.text, width - frame.x, mode, 0, VisualElement.MeasureMode.Undefined);
                return float.IsNaN(size.x + size.y) ? Vector2.zero : size;
            }
        }

        readonly Dictionary<VisualElement, ElementBox> boxes = new Dictionary<VisualElement, ElementBox>();
        readonly ElementBox root;
        readonly Solver solver;
        readonly IVisualElementScheduledItem update;
        bool awaitsStyles;

        public ElementLayout(VisualElement container, Style style = default)
        {
            boxes[container] = root = new ElementBox { Element = container, Style = style };
            solver = new Solver(root);
            // Scheduled work runs before styles are resolved, so a new text has no font the first time.
            update = container.schedule.Execute(Update).Until(() => !awaitsStyles);
            container.RegisterCallback<GeometryChangedEvent>(OnResized);
            container.RegisterCallback<ChangeEvent<string>>(OnTextChanged, TrickleDown.TrickleDown);
        }

        public void Dispose()
        {
            root.Element.UnregisterCallback<GeometryChangedEvent>(OnResized);
            root.Element.UnregisterCallback<ChangeEvent<string>>(OnTextChanged, TrickleDown.TrickleDown);
            update.Pause();
            solver.Dispose();
        }

        /// <summary>Appends an element to the container, or to an element that was added before.</summary>
        public T Add<T>(T element, Style style = default, VisualElement parent = null) where T : VisualElement
        {
            var box =
                new ElementBox { Element = element, Parent = parent == null ? root : boxes[parent], Style = style };
            boxes.Add(element, box);
            solver.Add(box, box.Parent, box.Parent.Children.Count, style);
            box.Parent.Children.Add(box);
            box.Parent.Element.Add(element);
            IStyle inline = element.style;
            inline.position = Position.Absolute;
            inline.marginLeft = inline.marginTop = 0f;
            Invalidate();
            return element;
        }

        public void SetStyle(VisualElement element, Style style)
        {
            boxes[element].Style = style;
            Invalidate();
        }

        public void Remove(VisualElement element)
        {
            ElementBox box = boxes[element];
            if (box == root)
                throw new ArgumentException("Gesso: the container cannot be removed.", nameof(element));
            solver.Remove(box);
            box.Parent.Children.Remove(box);
            element.RemoveFromHierarchy();
            Forget(box);
            Invalidate();
        }

        /// <summary>
        /// Lays out now. That follows by itself after an edit, a resize or a change of text, but not of font.
        /// </summary>
        public void Update()
        {
            awaitsStyles = false;
            Vector2 room = root.Element.layout.size;
            if (float.IsNaN(room.x + room.y))
                return;
            (root.Style.width, root.Style.height) = (room.x, room.y);
            foreach (ElementBox box in boxes.Values)
            {
                Vector2 content = box.Style.content;
                if (box.Element is TextElement)
                {
                    awaitsStyles |= float.IsNaN(box.Element.layout.width);
                    content = box.Measure(0, VisualElement.MeasureMode.Undefined);
                    box.MeasuredAt ??= content.x;
                    content.y = box.ContentHeightAt(box.MeasuredAt.Value);
                }
                solver.Set(box, box.Style, content);
            }
            solver.Settle();
            solver.Drain(box => Write((ElementBox)box));
        }

        static void Write(ElementBox box)
        {
            if (box.Parent == null)
                return;
            IStyle inline = box.Element.style;
            (inline.left, inline.top) = (box.Rect.x, box.Rect.y);
            (inline.width, inline.height) = (box.Rect.width, box.Rect.height);
        }

        void Forget(ElementBox box)
        {
            box.Children.ForEach(Forget);
            boxes.Remove(box.Element);
            solver.Forget(box);
        }

        void Invalidate() => update.ExecuteLater(0);
        void OnResized(GeometryChangedEvent _) => Update();
        void OnTextChanged(ChangeEvent<string> _) => Invalidate();
    }
}
