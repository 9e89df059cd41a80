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
            RebuildHeldGroup();
            var across = new Wish(Transform, 0);
            float width = Mathf.Max(style.content.x, across.Preferred);
            if (IsPlain)
                (style.width, style.minWidth) = (PlainSize(across, 0, out keepsWidth), across.Min);
            if (across.MayWrap && style.height.unit != Unit.Pixels)
            {
                // A hugging label is about to get this width, so reading its height there saves a second solve.
                if (style.width.unit == Unit.Hug && width != Sent.content.x && Parent != null)
                    SetWidth(width + style.padding.left + style.padding.right);
                MeasuredAt = Transform.rect.width;
            }
            var down = new Wish(Transform, 1);
            if (IsPlain)
                (style.height, style.minHeight) = (PlainSize(down, 1, out keepsHeight), down.Min);
            return new Vector2(width, Mathf.Max(style.content.y, down.Preferred));
        }

        /// <summary>A child that asks for nothing, such as a Button with a sliced sprite, keeps its own size.</summary>
        Size PlainSize(in Wish wish, int axis, out bool keeps)
        {
            keeps = wish.IsSilent && wish.Flexible <= 0;
            return wish.Flexible > 0 ? Size.Fill(wish.Flexible) : keeps ? Transform.rect.size[axis] : Size.Hug;
        }

        public override float ContentHeightAt(float width)
        {
            using (Tree.Measuring())
            {
                SetWidth(width);
                return Mathf.Max(IsPlain ? 0 : layout.Authored.content.y, new Wish(Transform, 1).Preferred);
            }
        }

        void SetWidth(float width)
        {
            if (Parent != null)
                Anchor();
            if ((Parent != null || Tree is { DrivesWidth: true }) && Resize(0, width))
                FollowResize();
        }

        /// <summary>A stock group that is resized during a rebuild would wait for the next frame.</summary>
        void RebuildHeldGroup()
        {
            if (holdsGroup)
                LayoutRebuilder.ForceRebuildLayoutImmediate(Transform);
        }

        void FollowResize()
        {
            RebuildHeldGroup();
            if (Transform.childCount > (children?.Count ?? 0))
                Neighbours.RebuildStretched(Transform);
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
            // Below a collapsed node every size is 0, and a child's own would be lost.
            var rect = new Rect(Rect.x, Rect.y, keepsWidth ? Transform.sizeDelta.x : Rect.width,
                                keepsHeight ? Transform.sizeDelta.y : Rect.height);
            if (TopLeft.Place(Transform, rect))
                FollowResize();
        }

        public void WriteAsRoot(bool width, bool height)
        {
            Drive(DrivenSize(width, height));
            if ((width && Resize(0, Rect.width)) | (height && Resize(1, Rect.height)))
                FollowResize();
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
