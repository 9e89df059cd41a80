using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    /// <summary>Nothing here is scaled or turned.</summary>
    public class Transform : Component
    {
        readonly List<Transform> children = new List<Transform>();

        public Transform parent { get; private set; }
        public int childCount => children.Count;
        public virtual Vector3 localPosition { get; set; }
        public Vector3 localScale { get; set; } = Vector3.one;
        public Quaternion localRotation { get; set; }
        public Vector3 position { get => TransformPoint(default); set => localPosition += value - position; }

        public Transform GetChild(int index) => children[index];
        public int GetSiblingIndex() => parent.children.IndexOf(this);
        public void SetAsLastSibling() => SetSiblingIndex(int.MaxValue);
        public Vector3 TransformPoint(Vector3 point) => point + localPosition + (parent?.position ?? default);
        public Vector3 InverseTransformPoint(Vector3 point) => point - position;

        public void SetSiblingIndex(int index)
        {
            parent.children.Remove(this);
            parent.children.Insert(Math.Min(index, parent.childCount), this);
            parent.gameObject.Send("OnTransformChildrenChanged");
        }

        public void SetParent(Transform next, bool worldPositionStays)
        {
            Transform earlier = parent;
            earlier?.children.Remove(this);
            parent = next;
            next?.children.Add(this);
            gameObject.Refresh();
            foreach (Transform below in Descend())
                below.gameObject.Send("OnTransformParentChanged");
            earlier?.gameObject.Send("OnTransformChildrenChanged");
            next?.gameObject.Send("OnTransformChildrenChanged");
            ((RectTransform)this).Resize();
        }

        internal IEnumerable<Transform> Descend() => children.SelectMany(child => child.Descend()).Prepend(this);
    }

    public sealed class RectTransform : Transform
    {
        public enum Axis { Horizontal, Vertical }

        static readonly Vector2 Half = Vector2.one / 2;
        [SerializeField] Vector2 low = Half, high = Half, center = Half, place, delta = Vector2.one * 100;
        Vector2 size = Vector2.one * 100;
        float z;

        public Rect rect => new Rect(Vector2.zero - size * center, size);
        public Vector2 anchorMin { get => low; set => Write(out low, value); }
        public Vector2 anchorMax { get => high; set => Write(out high, value); }
        public Vector2 anchoredPosition { get => place; set => Write(out place, value); }
        public Vector2 sizeDelta { get => delta; set => Write(out delta, value); }
        public Object drivenByObject { get; internal set; }
        public DrivenTransformProperties drivenProperties { get; internal set; }

        public Vector2 pivot
        {
            get => center;
            set
            {
                Write(out center, value);
                gameObject.Send("OnRectTransformDimensionsChange");
            }
        }

        public override Vector3 localPosition
        {
            get => new Vector3(Anchor.x + place.x, Anchor.y + place.y, z);
            set => (anchoredPosition, z) = ((Vector2)value - Anchor, value.z);
        }

        Rect Room => parent is RectTransform above ? above.rect : default;
        Vector2 Anchor => Room.min + Room.size * (low + (high - low) * center);

        public void SetSizeWithCurrentAnchors(Axis axis, float length)
        {
            Vector2 next = delta;
            next[(int)axis] = length - (Room.size * (high - low))[(int)axis];
            sizeDelta = next;
        }

        void Write(out Vector2 field, Vector2 value)
        {
            field = value;
            Player.Writes.Add(this);
            Resize();
        }

        internal void Resize()
        {
            Vector2 next = delta + Room.size * (high - low);
            if (next.x == size.x && next.y == size.y)
                return;
            size = next;
            gameObject.Send("OnRectTransformDimensionsChange");
            for (int i = 0; i < childCount; i++)
                ((RectTransform)GetChild(i)).Resize();
        }
    }

    [Flags]
    public enum DrivenTransformProperties
    {
        None = 0, AnchoredPositionX = 2, AnchoredPositionY = 4, AnchoredPosition = 6, Anchors = 0xF00,
        SizeDeltaX = 0x1000, SizeDeltaY = 0x2000, SizeDelta = 0x3000,
    }

    public struct DrivenRectTransformTracker
    {
        List<RectTransform> tracked;

        public void Add(Object driver, RectTransform rectTransform, DrivenTransformProperties drivenProperties)
        {
            (tracked ??= new List<RectTransform>()).Add(rectTransform);
            rectTransform.drivenByObject = driver;
            rectTransform.drivenProperties |= drivenProperties;
        }

        public void Clear()
        {
            tracked?.ForEach(rect => (rect.drivenByObject, rect.drivenProperties) = (null, 0));
            tracked?.Clear();
        }
    }

    public static class RectTransformUtility
    {
        public static bool ScreenPointToLocalPointInRectangle(RectTransform rect, Vector2 screen, Camera camera,
            out Vector2 local)
        {
            local = rect.InverseTransformPoint(screen);
            return true;
        }
    }
}
