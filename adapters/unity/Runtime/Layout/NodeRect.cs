using UnityEngine;
using UnityEngine.UI;

namespace Gesso
{
    // What a node reads from its object, and writes back to it.
    internal sealed partial class Node
    {
        DrivenRectTransformTracker tracker;
        DrivenTransformProperties driven;
        bool holdsGroup, keepsWidth, keepsHeight;

        public ref readonly Style Authored => ref layout.Authored;

        void Read()
        {
            Tree tree = Tree;
            Style style = IsPlain ? default : layout.Authored;
            Vector2 content = style.content;
            MeasuredAt = null;
            keepsWidth = keepsHeight = false;
            holdsGroup = !arranges && Neighbours.Has<ILayoutGroup>(Transform);

            // A share counts with its content where the parent hugs, so only a fixed size needs no reading.
            bool isFixed = style.width.unit == Unit.Pixels && style.height.unit == Unit.Pixels;
            if (!isFixed && (children == null || children.Count == 0))
            {
                using (tree.Measuring())
                    content = ReadContent(ref style);
                if (Tree != tree)
                    return;
            }
            tree.Set(this, style, content);
        }

        Vector2 ReadContent(ref Style style)
        {
            bool onlyImages = true;
            int elements = 0;
            foreach (Component element in Neighbours.Enabled<ILayoutElement>(Transform))
            {
                elements++;
                onlyImages &= element is Image;
            }
            if (elements == 0 && !IsPlain)
                return style.content;

            RebuildHeldGroup();
            float width = Mathf.Max(style.content.x, LayoutUtility.GetPreferredWidth(Transform));
            if (IsPlain)
            {
                style.width = ReadPlainSize(0, width, out keepsWidth);
                style.minWidth = LayoutUtility.GetMinWidth(Transform);
            }
            if (!onlyImages && style.height.unit != Unit.Pixels)
            {
                // A hugging label is about to get this width, so reading its height there saves a second solve.
                if (style.width.unit == Unit.Hug && width != Sent.content.x && Parent != null)
                    SetWidth(width + style.padding.left + style.padding.right);
                MeasuredAt = Transform.rect.width;
            }
            float height = PreferredHeight();
            if (IsPlain)
            {
                style.height = ReadPlainSize(1, height, out keepsHeight);
                style.minHeight = LayoutUtility.GetMinHeight(Transform);
            }
            return new Vector2(width, height);
        }

        /// <summary>A child that has nothing to size it, such as an Image without a sprite, keeps its own size.</summary>
        Size ReadPlainSize(int axis, float preferred, out bool keeps)
        {
            float weight = LayoutUtility.GetFlexibleSize(Transform, axis);
            keeps = weight <= 0 && preferred <= 0;
            foreach (Component element in Neighbours.Enabled<ILayoutElement>(Transform))
            {
                keeps &= element is Image ||
                    (element is LayoutElement given && (axis == 0 ? given.preferredWidth : given.preferredHeight) < 0);
            }
            return weight > 0 ? Size.Fill(weight) : keeps ? Transform.rect.size[axis] : Size.Hug;
        }

        float PreferredHeight() =>
            Mathf.Max(IsPlain ? 0 : layout.Authored.content.y, LayoutUtility.GetPreferredHeight(Transform));

        public override float ContentHeightAt(float width)
        {
            using (Tree.Measuring())
            {
                SetWidth(width);
                return PreferredHeight();
            }
        }

        void SetWidth(float width)
        {
            if (Parent != null)
                Anchor();
            if ((Parent != null || Tree is { DrivesWidth: true }) && Resize(0, width))
                RebuildHeldGroup();
        }

        /// <summary>A stock group that is resized during a rebuild would wait for the next frame.</summary>
        void RebuildHeldGroup()
        {
            if (holdsGroup)
                LayoutRebuilder.ForceRebuildLayoutImmediate(Transform);
        }

        bool Resize(int axis, float size)
        {
            if (Mathf.Approximately(Transform.rect.size[axis], size))
                return false;
            Transform.SetSizeWithCurrentAnchors((RectTransform.Axis)axis, size);
            return true;
        }

        /// <summary>Anchors at the top left, so that a parent's new size moves nothing.</summary>
        void Anchor()
        {
            Drive(DrivenTransformProperties.Anchors | DrivenTransformProperties.AnchoredPosition |
                  DrivenSize(!keepsWidth, !keepsHeight));
            if (Transform.anchorMin == Vector2.up && Transform.anchorMax == Vector2.up)
                return;
            Vector2 size = Transform.rect.size;
            Transform.anchorMin = Vector2.up;
            Transform.anchorMax = Vector2.up;
            Transform.sizeDelta = size;
        }

        public void WriteAsChild()
        {
            Anchor();
            if (TopLeft.Place(Transform, Rect))
                RebuildHeldGroup();
        }

        public void WriteAsRoot(bool width, bool height)
        {
            Drive(DrivenSize(width, height));
            if ((width && Resize(0, Rect.width)) | (height && Resize(1, Rect.height)))
                RebuildHeldGroup();
        }

        static DrivenTransformProperties DrivenSize(bool width, bool height) =>
            (width ? DrivenTransformProperties.SizeDeltaX : 0) | (height ? DrivenTransformProperties.SizeDeltaY : 0);

        void Drive(DrivenTransformProperties properties)
        {
            // A stock group that this object has left clears the marks when it next rebuilds.
            if (properties == driven && (driven == 0 || Transform.drivenByObject != null))
                return;
            driven = properties;
            tracker.Clear();
            if (properties != 0)
                tracker.Add((Parent ?? this).member, Transform, properties);
        }
    }
}
