using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso.Tests
{
    /// <summary>A canvas of 800 by 600 for one test.</summary>
    class Fixture : IDisposable
    {
        public readonly RectTransform Screen = (RectTransform)new GameObject("Canvas", typeof(Canvas)).transform;

        public Fixture() => Screen.sizeDelta = new Vector2(800, 600);

        public void Dispose()
        {
            UnityEngine.Object.Destroy(Screen.gameObject);
            Player.Frame();
        }

        /// <summary>A root that hugs.</summary>
        protected Builder Root() => Builder.On(Child(Screen)).Size(Size.Hug, Size.Hug);

        public static RectTransform Child(Component parent, float width = 100, float height = 100)
        {
            var child = (RectTransform)new GameObject("Child", typeof(RectTransform)).transform;
            child.SetParent(parent == null ? null : parent.transform, false);
            child.sizeDelta = new Vector2(width, height);
            return child;
        }

        protected static T Child<T>(Component parent, float width = 100, float height = 100) where T : Component =>
            Child(parent, width, height).gameObject.AddComponent<T>();

        protected static Text Label(Component parent, int letters)
        {
            var label = Child<Text>(parent);
            label.text = new string('x', letters);
            return label;
        }

        /// <summary>From the top left of <paramref name="frame"/>, or else of the parent, with y down.</summary>
        protected static Rect RectOf(Component component, Component frame = null)
        {
            var own = (RectTransform)component.transform;
            var outer = (RectTransform)(frame == null ? own.parent : frame.transform);
            Vector2 corner = outer.InverseTransformPoint(own.TransformPoint(new Vector2(own.rect.x, own.rect.max.y)));
            return new Rect(new Vector2(corner.x - outer.rect.x, outer.rect.max.y - corner.y), own.rect.size);
        }

        protected static void Send(object receiver, string message, params object[] arguments) => receiver.GetType()
            .GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(receiver, arguments);

        protected static void Frames(int count)
        {
            for (int i = 0; i < count; i++)
                Player.Frame();
        }

        /// <summary>The bytes allocated by <paramref name="step"/> once it has run for a while.</summary>
        public static long Garbage(Action step)
        {
            long before = 0;
            for (int i = 0; i < 400; i++)
            {
                if (i == 200)
                    before = GC.GetAllocatedBytesForCurrentThread();
                step();
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        protected static void Expect(bool holds, string what = "false", [CallerLineNumber] int line = 0)
        {
            if (!holds)
                throw new InvalidOperationException($"line {line}: {what}");
        }

        protected static void Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T)
            {
                return;
            }
            Expect(false, $"no {typeof(T).Name}", line);
        }

        protected static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0) =>
            Expect(Equals(actual, expected), $"{actual} is not {expected}", line);

        protected static void Near(Rect actual, Rect expected, float tolerance, string what,
            [CallerLineNumber] int line = 0) =>
            Expect(Math.Abs(actual.x - expected.x) <= tolerance && Math.Abs(actual.y - expected.y) <= tolerance &&
                   Math.Abs(actual.width - expected.width) <= tolerance &&
                   Math.Abs(actual.height - expected.height) <= tolerance,
                   $"{what} is {actual}, not {expected}", line);

        protected static void At(Component component, float x, float y, float width, float height,
            Component frame = null, [CallerLineNumber] int line = 0) =>
            Near(RectOf(component, frame), new Rect(x, y, width, height), 0.01f, component.name, line);

        protected static void Sized(Component component, float width, float height, [CallerLineNumber] int line = 0) =>
            At(component, 0, 0, width, height, component, line);
    }
}
