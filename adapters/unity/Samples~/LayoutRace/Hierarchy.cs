using System;
using UnityEngine;
using UnityEngine.UI;

namespace Gesso.Samples
{
    /// <summary>One shape of tree, made of either Gesso's components or Unity's layout groups.</summary>
    public sealed class Hierarchy
    {
        const int Columns = 21, Lines = 40;
        const float Gap = 2, Cell = 20;

        public static readonly (string Name, Action<Hierarchy> Build)[] Shapes =
        {
            ("nested 255", tree => tree.Nest(tree.Root, 255, 2, true)),
            ("nested 1,000", tree => tree.Nest(tree.Root, 1000, 3, true)),
            ("rows of 840 cells", tree => tree.Rows()),
            ("grid of 840 cells", tree => tree.Grid()),
        };

        readonly bool gesso;
        LayoutElement[] leaves = new LayoutElement[1000];
        int leafCount;

        public Hierarchy(Transform parent, bool gesso, Action<Hierarchy> shape)
        {
            this.gesso = gesso;
            Root = Child(parent);
            Root.sizeDelta = new Vector2(8000, 8000);
            shape(this);
            Array.Resize(ref leaves, leafCount);
            if (gesso)
                Builder.On(Root).Size(Size.Fill(), Size.Fill());
        }

        public RectTransform Root { get; }

        /// <summary>Makes the middle leaf a little wider on odd frames.</summary>
        public void ChangeOne(int frame) => leaves[leafCount / 2].preferredWidth = Cell + frame % 2;

        public void ChangeAll(int frame)
        {
            foreach (LayoutElement leaf in leaves)
                leaf.preferredWidth = Cell + frame % 2;
        }

        void Nest(RectTransform node, int count, int branches, bool across)
        {
            if (count == 1)
            {
                Leaf(node);
                return;
            }
            Stack(node, across);
            for (int left = count - 1, share = branches; left > 0; share--)
            {
                int part = (left + share - 1) / share;
                Nest(Child(node), part, branches, !across);
                left -= part;
            }
        }

        void Rows()
        {
            Stack(Root, false);
            for (int line = 0; line < Lines; line++)
                Nest(Child(Root), Columns + 1, Columns, true);
        }

        // Unity's grid gives every cell one size, so it ignores a leaf's new width. Gesso's auto columns follow it.
        void Grid()
        {
            if (gesso)
            {
                Hugging(Root).Layout(Arrangement.Grid).Columns($"repeat({Columns}, auto)");
            }
            else
            {
                var grid = Root.gameObject.AddComponent<GridLayoutGroup>();
                (grid.constraint, grid.constraintCount) = (GridLayoutGroup.Constraint.FixedColumnCount, Columns);
                (grid.cellSize, grid.spacing) = (Vector2.one * Cell, Vector2.one * Gap);
            }
            for (int cell = 0; cell < Columns * Lines; cell++)
                Leaf(Child(Root));
        }

        void Stack(RectTransform node, bool across)
        {
            if (gesso)
            {
                Hugging(node).Layout(across ? Arrangement.Row : Arrangement.Column);
                return;
            }
            HorizontalOrVerticalLayoutGroup group = across
                ? node.gameObject.AddComponent<HorizontalLayoutGroup>()
                : node.gameObject.AddComponent<VerticalLayoutGroup>();
            group.spacing = Gap;
            group.childControlWidth = group.childControlHeight = true;
            group.childForceExpandWidth = group.childForceExpandHeight = false;
        }

        void Leaf(RectTransform node)
        {
            var leaf = leaves[leafCount++] = node.gameObject.AddComponent<LayoutElement>();
            leaf.preferredWidth = leaf.preferredHeight = Cell;
        }

        static Builder Hugging(RectTransform node) => Builder.On(node).Size(Size.Hug, Size.Hug).Gap(Gap);

        static RectTransform Child(Transform parent)
        {
            var child = (RectTransform)new GameObject("Node", typeof(RectTransform)).transform;
            child.SetParent(parent, false);
            return child;
        }
    }
}
