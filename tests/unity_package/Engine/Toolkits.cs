using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum TextAnchor { MiddleRight }

    public class GUIContent
    {
        public GUIContent(string text = "") => this.text = text;
        public static GUIContent none { get; } = new GUIContent();
        public string text { get; set; }
        public Texture image { get; set; }
    }

    public sealed class GUIStyleState { public Color textColor { get; set; } }

    /// <summary>Measures as our Text does.</summary>
    public sealed class GUIStyle
    {
        public GUIStyle(GUIStyle other = null) { }
        public bool wordWrap { get; set; }
        public TextAnchor alignment { get; set; }
        public GUIStyleState normal { get; } = new GUIStyleState();
        public Vector2 CalcSize(GUIContent content) => new Vector2(10 * content.text.Length, 20);
        public float CalcHeight(GUIContent content, float width) => UI.Text.Height(content.text, width);
    }

    public static class GUI
    {
        public static void Label(Rect position, string text, GUIStyle style) => GUILayout.Label(text, style);
    }

    public static class GUILayout
    {
        /// <summary>Not Unity's: the texts and fields that were drawn.</summary>
        public static readonly List<string> Drawn = new List<string>();
        public static void Label(string text, GUIStyle style) => Drawn.Add(text);

        public static bool Button(string text, GUIStyle style)
        {
            Drawn.Add(text);
            return false;
        }
    }
}

namespace UnityEngine.UIElements
{
    public enum Position { Relative, Absolute }
    public enum TrickleDown { NoTrickleDown, TrickleDown }
    public class GeometryChangedEvent { }
    public class ChangeEvent<T> { }
    public delegate void EventCallback<in T>(T evt);

    public class IStyle
    {
        public Position position;
        public float left, top, width, height, marginLeft, marginTop;
    }

    public class IResolvedStyle
    {
        public float paddingLeft, paddingRight, paddingTop, paddingBottom;
        public float borderLeftWidth, borderRightWidth, borderTopWidth, borderBottomWidth;
    }

    /// <summary>Serves as the scheduler too, and runs in the next frame, before styles are resolved.</summary>
    public class IVisualElementScheduledItem
    {
        Action action;
        Func<bool> stops = () => true;
        bool isDue;

        public void ExecuteLater(long delayMs) => isDue = true;
        public void Pause() => isDue = false;

        public IVisualElementScheduledItem Until(Func<bool> stopCondition)
        {
            stops = stopCondition;
            return this;
        }

        public IVisualElementScheduledItem Execute(Action update)
        {
            (action, isDue) = (update, true);
            Canvas.preWillRenderCanvases += () =>
            {
                if (!isDue)
                    return;
                action();
                isDue = !stops();
            };
            return this;
        }
    }

    public class VisualElement
    {
        public enum MeasureMode { Undefined, Exactly }

        readonly List<Delegate> callbacks = new List<Delegate>();
        Rect box = new Rect(0, 0, float.NaN, float.NaN);

        public VisualElement parent { get; private set; }
        public IStyle style { get; } = new IStyle();
        public IResolvedStyle resolvedStyle { get; } = new IResolvedStyle();
        public IVisualElementScheduledItem schedule => new IVisualElementScheduledItem();

        public Rect layout
        {
            get => box;
            set
            {
                box = value;
                Send(new GeometryChangedEvent());
            }
        }

        /// <summary>The child has no font and no layout until the end of the frame.</summary>
        public void Add(VisualElement child)
        {
            child.parent = this;
            Canvas.willRenderCanvases += () => child.box = default;
        }

        public void RemoveFromHierarchy() => parent = null;
        public void RegisterCallback<T>(EventCallback<T> callback, TrickleDown phase = default) =>
            callbacks.Add(callback);
        public void UnregisterCallback<T>(EventCallback<T> callback, TrickleDown phase = default) =>
            callbacks.Remove(callback);

        internal void Send<T>(T message)
        {
            parent?.Send(message);
            callbacks.OfType<EventCallback<T>>().ToList().ForEach(callback => callback(message));
        }
    }

    public class TextElement : VisualElement
    {
        string letters = "";

        public string text
        {
            get => letters;
            set
            {
                letters = value;
                Send(new ChangeEvent<string>());
            }
        }

        public Vector2 MeasureTextSize(string toMeasure, float width, MeasureMode widthMode, float height,
            MeasureMode heightMode) =>
            float.IsNaN(layout.width) ? layout.size : widthMode == MeasureMode.Exactly
                ? new Vector2(width, UI.Text.Height(toMeasure, width)) : new Vector2(10 * toMeasure.Length, 20);
    }
}
